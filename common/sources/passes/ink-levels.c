#include "sources/passes/ink-levels.h"

#include "base/ink-srgb.h"
#include "base/ink-survey.h"

/* Zero, one and the marks of empty pixels fit every format, so they tell nothing. */
static GArray *
survey_values (const InkPlane *plane)
{
  GArray   *values = ink_survey_new ();
  const int step   = ink_survey_step (plane->width, plane->height, 6000);

  for (int y = 0; y < plane->height; y += step)
    for (int x = 0; x < plane->width; x += step)
      {
        const float value = *ink_plane_at (plane, x, y);

        if (fabsf (value) < 1e8f && value != 0 && fabsf (value - 1) > 1e-6f)
          ink_survey_add (values, value);
      }
  return values;
}

/* The step of the whole-number format that holds all these values, or 0. */
static float
find_step (const GArray *values, gboolean encode)
{
  static const struct
  {
    float top, tolerance;
  } formats[] = { { 255, 0.07f }, { 65535, 0.25f } };

  for (gsize f = 0; f < G_N_ELEMENTS (formats); f++)
    {
      guint    misses = 0;
      float    first  = 0;
      gboolean varied = FALSE;

      for (guint i = 0; i < values->len; i++)
        {
          const float value = g_array_index (values, float, i);
          const float level = (encode ? ink_srgb_encode (value) : value) * formats[f].top;

          misses += value < 0 || value > 1 || fabsf (level - rintf (level)) > formats[f].tolerance;
          first = i ? first : rintf (level);
          varied |= rintf (level) != first;
        }
      if (misses * 50 <= values->len && varied)
        return 1 / formats[f].top;
    }
  return 0;
}

/* Half floats and OpenEXR's 24-bit floats leave the last bits of a float empty. */
static float
find_relative_step (const GArray *values)
{
  guint32 used = 1u << 13;

  for (guint i = 0; i < values->len; i++)
    used |= g_array_index (values, guint32, i);
  return ldexpf (1, MAX (g_bit_nth_lsf (used, -1), 2) - 23);
}

/* A surface rises or falls for many pixels on end, while noise turns back again and again. */
static float
find_noise (const InkPlane *plane)
{
  g_autoptr (GArray) swings   = ink_survey_new ();
  const int          step     = ink_survey_step (plane->width, plane->height, 12000);
  guint              changing = 0;
  float              low = G_MAXFLOAT, high = -G_MAXFLOAT;

  for (int y = 0; y < plane->height; y += step)
    for (int x = 0; x + 2 < plane->width; x += step)
      {
        const float middle = *ink_plane_at (plane, x + 1, y);
        const float rise = middle - *ink_plane_at (plane, x, y), fall = middle - *ink_plane_at (plane, x + 2, y);

        if (! (fabsf (rise) < 1e8f && fabsf (fall) < 1e8f && fabsf (middle) < 1e8f))
          continue;
        low  = ink_min (low, middle);
        high = ink_max (high, middle);
        changing += rise != 0;
        if (rise * fall > 0)
          ink_survey_add (swings, ink_min (fabsf (rise), fabsf (fall)));
      }

  /* Foliage turns back too, but by far more than noise does. */
  const float typical = ink_survey_quantile (swings, 0.5f, 0);

  return swings->len * 4 > changing && swings->len > 30 && typical < 0.02f * (high - low) ? 1.1f * typical : 0;
}

InkLevels
ink_levels_measure (const InkPlane *plane)
{
  g_autoptr (GArray) values = survey_values (plane);
  const float        step   = find_step (values, FALSE);

  return (InkLevels) { step, step > 0 ? 0 : find_relative_step (values), find_noise (plane) };
}

void
ink_levels_restore (InkPlane *plane, const InkJob *job)
{
  g_autoptr (GArray) values   = survey_values (plane);
  const float        step     = find_step (values, TRUE);
  const float        own_step = find_step (values, FALSE);

  if (step == 0 || (own_step > 0 && own_step >= step))
    return;

  const float *curve = ink_srgb_table (), top = rintf (1 / step);

  INK_PARALLEL_FOR (job, y, plane->height)
    {
      float *row = ink_plane_at (plane, 0, y);

      for (int i = 0; i < plane->width * plane->channels; i++)
        row[i] = isnan (row[i]) ? NAN : (int) (ink_srgb_look_up (curve, row[i]) * top + 0.5f) / top;
    }
}
