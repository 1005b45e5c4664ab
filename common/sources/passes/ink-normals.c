#include "sources/passes/ink-normals.h"

#include "base/ink-survey.h"

gboolean
ink_normals_are_shifted (const InkPlane *plane)
{
  const int step  = ink_survey_step (plane->width, plane->height, 3000);
  int       votes = 0;

  for (int y = 0; y < plane->height; y += step)
    for (int x = 0; x < plane->width; x += step)
      {
        const InkRgb value = ink_rgb_at (ink_plane_at (plane, x, y));

        if (ink_rgb_min (value) < -0.05f)
          return FALSE;
        votes += fabsf (ink_rgb_distance (value, (InkRgb) { 0.5f, 0.5f, 0.5f }) - 0.5f) < 0.03f;
        votes -= fabsf (ink_rgb_distance (value, (InkRgb) { 0 }) - 1) < 0.01f;
      }
  return votes >= 0;
}

INK_HOT static void
decode_row (const float *restrict values, int count, float gain, float *restrict normals)
{
  for (int i = 0; i < 3 * count; i += 3)
    {
      const float x = values[i] * gain - (gain - 1), y = values[i + 1] * gain - (gain - 1),
                  z       = values[i + 2] * gain - (gain - 1);
      const float length2 = x * x + y * y + z * z, factor = 1 / sqrtf (length2);
      /* Anti-aliasing shortens normals. A background of gray is too short, and one of black or white too long. */
      const int sound = (length2 > 0.1f) & (length2 < 2);

      normals[i]     = sound ? x * factor : 0;
      normals[i + 1] = sound ? y * factor : 0;
      normals[i + 2] = sound ? z * factor : 0;
    }
}

InkPlane *
ink_normals_decode (const InkPlane *plane, const InkJob *job)
{
  InkPlane   *normals = ink_plane_new (plane->width, plane->height, 3);
  const float gain    = ink_normals_are_shifted (plane) ? 2 : 1;

  INK_PARALLEL_FOR (job, y, plane->height)
    decode_row (ink_plane_at (plane, 0, y), plane->width, gain, ink_plane_at (normals, 0, y));
  return normals;
}

/* The slope at w[0] toward the side on which the surface runs on more evenly, so that jumps and creases stay sharp. */
static inline float
smoother_slope (float far_back, float back, float own, float ahead, float far_ahead)
{
  return fabsf (own - 2 * back + far_back) < fabsf (own - 2 * ahead + far_ahead) ? own - back : ahead - own;
}

/* The two pixels next to the picture's border stay unknown. */
INK_HOT static void
derive_row (const InkDepth *depth, int y, float *restrict normals)
{
  const int    width = depth->nearness->width;
  const float *w = ink_plane_at (depth->nearness, 0, y), *doubt = ink_plane_at (depth->doubt, 0, y);
  const float  focal = depth->focal, row = y + 0.5f - depth->nearness->height / 2.0f;

  for (int x = 2; x < width - 2; x++)
    {
      /* On a plane, w = n . (x / f, y / f, 1) / d, so its slopes are the normal. */
      const float inverse = 1 / ink_max (w[x], 1e-30f);
      const float right   = inverse * smoother_slope (w[x - 2], w[x - 1], w[x], w[x + 1], w[x + 2]);
      const float down =
          inverse * smoother_slope (w[x - 2 * width], w[x - width], w[x], w[x + width], w[x + 2 * width]);
      const float    nx = -focal * right, ny = focal * down, nz = 1 - (x + 0.5f - width / 2.0f) * right - row * down;
      const float    factor = 1 / sqrtf (nx * nx + ny * ny + nz * nz);
      const gboolean known  = focal * doubt[x] < 0.15f * w[x];

      normals[3 * x]     = known ? nx * factor : 0;
      normals[3 * x + 1] = known ? ny * factor : 0;
      normals[3 * x + 2] = known ? nz * factor : 0;
    }
}

InkPlane *
ink_normals_from_depth (const InkDepth *depth, const InkJob *job)
{
  InkPlane *normals = ink_plane_new (depth->nearness->width, depth->nearness->height, 3);

  INK_PARALLEL_FOR (job, row, normals->height - 4)
    derive_row (depth, row + 2, ink_plane_at (normals, 0, row + 2));
  return normals;
}
