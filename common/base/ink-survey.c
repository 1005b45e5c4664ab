#include "base/ink-survey.h"

#include <math.h>

int
ink_survey_step (int width, int height, int count)
{
  /* Odd, so that it does not keep in step with a dither pattern or a block size. */
  return (int) sqrt ((double) width * height / count) | 1;
}

GArray *
ink_survey_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (float));
}

/* Hoare's selection. */
float
ink_survey_quantile (GArray *survey, float share, float otherwise)
{
  if (survey->len == 0)
    return otherwise;

  float    *values = &g_array_index (survey, float, 0);
  const int wanted = (int) lroundf (share * (survey->len - 1));

  for (int low = 0, high = survey->len - 1; low < high;)
    {
      const float pivot = values[wanted];
      int         i = low, j = high;

      while (i <= j)
        {
          while (values[i] < pivot)
            i++;
          while (values[j] > pivot)
            j--;
          if (i <= j)
            {
              const float held = values[i];

              values[i++] = values[j];
              values[j--] = held;
            }
        }
      if (j < wanted)
        low = i;
      if (wanted < i)
        high = j;
    }
  return values[wanted];
}
