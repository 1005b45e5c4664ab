#include "scene/ink-normals.h"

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

static void
store_unit (float *normal, float x, float y, float z)
{
  const float factor = 1 / sqrtf (x * x + y * y + z * z);

  normal[0] = x * factor;
  normal[1] = y * factor;
  normal[2] = z * factor;
}

InkPlane *
ink_normals_decode (const InkPlane *plane, const InkJob *job)
{
  InkPlane   *normals = ink_plane_new (plane->width, plane->height, 3);
  const float gain = ink_normals_are_shifted (plane) ? 2 : 1, shift = gain - 1;

  INK_PARALLEL_FOR (job, y, plane->height)
    for (int x = 0; x < plane->width; x++)
      {
        const float *value = ink_plane_at (plane, x, y);
        const float  nx = value[0] * gain - shift, ny = value[1] * gain - shift, nz = value[2] * gain - shift;
        const float  length2 = nx * nx + ny * ny + nz * nz;

        /* Anti-aliasing shortens normals. A background of gray is too short, and one of black or white too long. */
        if (length2 > 0.1f && length2 < 2)
          store_unit (ink_plane_at (normals, x, y), nx, ny, nz);
      }
  return normals;
}

/* The slope at w[0] toward the side on which the surface runs on more evenly, so that jumps and creases stay sharp. */
static inline float
smoother_slope (const float *w, gssize stride, int before, int after)
{
  if (before < 2 || after < 2)
    return before > after ? w[0] - w[-stride] : w[stride] - w[0];

  const float back = w[0] - w[-stride], ahead = w[stride] - w[0];

  return fabsf (back - w[-stride] + w[-2 * stride]) < fabsf (ahead - w[2 * stride] + w[stride]) ? back : ahead;
}

InkPlane *
ink_normals_from_depth (const InkDepth *depth, const InkJob *job)
{
  const int width = depth->nearness->width, height = depth->nearness->height;
  InkPlane *normals = ink_plane_new (width, height, 3);

  INK_PARALLEL_FOR (job, y, height)
    for (int x = 0; x < width; x++)
      {
        const float *w = ink_plane_at (depth->nearness, x, y);

        if (*w <= 0 || depth->focal * *ink_plane_at (depth->doubt, x, y) > 0.15f * *w)
          continue;

        /* On a plane, w = n . (x / f, y / f, 1) / d, so its slopes are the normal. */
        const float right = smoother_slope (w, 1, x, width - 1 - x) / *w,
                    down  = smoother_slope (w, width, y, height - 1 - y) / *w;

        store_unit (ink_plane_at (normals, x, y), -depth->focal * right, depth->focal * down,
                    1 - (x + 0.5f - width / 2.0f) * right - (y + 0.5f - height / 2.0f) * down);
      }
  return normals;
}
