/* Statistics of a large picture from a few thousand of its pixels. */
#pragma once

#include <glib.h>

/* The step between pixels, along both axes, at which about @count of them are visited. */
int ink_survey_step (int width, int height, int count);

/* An empty GArray of floats. */
GArray *ink_survey_new (void);

static inline void
ink_survey_add (GArray *survey, float value)
{
  g_array_append_val (survey, value);
}

/* The value below which @share of the survey lies, or @otherwise if it is empty. Reorders it. There must be no NaN. */
float ink_survey_quantile (GArray *survey, float share, float otherwise);
