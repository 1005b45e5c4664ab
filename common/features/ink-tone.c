#include "features/ink-tone.h"

#include "base/ink-srgb.h"
#include "base/ink-survey.h"

/* On the sRGB scale, the share of an object's highlight from which on it is bare paper. */
#define PAPER 0.93f

static inline float
to_linear (float value)
{
  return INK_ROUGHLY_LINEAR (value);
}

static float
luminance_at (const InkScene *scene, InkVec at)
{
  const InkRgb color = ink_scene_color (scene, (int) at.x, (int) at.y);

  return 0.2126f * to_linear (color.r) + 0.7152f * to_linear (color.g) + 0.0722f * to_linear (color.b);
}

InkPlane *
ink_tone_luminance (const InkScene *scene, const InkGrid *grid, float unit, const InkJob *job)
{
  InkPlane *luminance = ink_grid_plane (grid, 1);
  const int aside     = grid->step / 3;

  INK_PARALLEL_FOR (job, row, grid->height)
    for (int column = 0; column < grid->width; column++)
      {
        const InkVec at    = ink_grid_clean_place (grid, column, row);
        const int    taken = aside && ink_grid_is_inner (grid, column, row) ? 4 : 0;
        float        sum   = luminance_at (scene, at);

        for (int k = 0; k < taken; k++)
          sum += luminance_at (scene, ink_vec_step (at, ink_vec_way (k), aside));
        *ink_plane_at (luminance, column, row) = sum / (taken + 1);
      }
  ink_grid_blur (grid, luminance, 2.2f * unit, job);
  return luminance;
}

static float
quantile_of (const InkPlane *plane, const guint *cells, guint count, float share)
{
  g_autoptr (GArray) survey = ink_survey_new ();

  for (guint i = 0; i < count; i += count / 5000 | 1)
    ink_survey_add (survey, plane->data[cells[i]]);
  return ink_survey_quantile (survey, share, 1);
}

InkPlane *
ink_tone_balance (const InkScene *scene, const InkPlane *luminance, const InkGrid *grid, const InkPatches *patches,
                  const InkJob *job)
{
  const guint  all       = patches->starts[patches->count];
  const float  brightest = ink_shot_settle (scene->shot, "brightest luminance", 0,
                                            ink_max (quantile_of (luminance, patches->cells, all, 0.95f), 1e-4f));
  const float *curve     = ink_srgb_table ();
  InkPlane    *tone      = ink_grid_plane (grid, 1);

  for (gsize i = 0; i < ink_plane_pixels (tone); i++)
    tone->data[i] = 1;
  INK_PARALLEL_FOR (job, i, patches->count)
    {
      const guint *cells = patches->cells + patches->starts[i], count = patches->starts[i + 1] - patches->starts[i];
      const float  highlight = ink_patches_settle (scene, grid, patches, i, "highlight",
                                                   ink_max (quantile_of (luminance, cells, count, 0.92f), 1e-6f)),
                  share      = ink_min (highlight / brightest, 1);
      const float gain       = powf (share, 0.3f) * ink_mix (0.12f, 1, ink_smoothstep (0.02f, 0.2f, share)) / highlight;

      for (guint k = 0; k < count; k++)
        tone->data[cells[k]] = ink_srgb_look_up (curve, gain * luminance->data[cells[k]]);
    }

  const float black = ink_shot_settle (scene->shot, "black", 0,
                                       ink_clamp (quantile_of (tone, patches->cells, all, 0.015f), 0.15f, 0.45f));

  for (gsize i = 0; i < ink_plane_pixels (tone); i++)
    tone->data[i] = ink_saturate ((tone->data[i] - black) / (PAPER - black));
  return tone;
}
