/* A picture of floats: rows from the top, channels interleaved. Pixel (x, y) has its center at (x + 0.5, y + 0.5).
 * Planes are shared by reference, and not changed once shared. */
#pragma once

#include "base/ink-job.h"
#include "base/ink-math.h"

typedef struct
{
  int    width, height, channels;
  float *data;
} InkPlane;

/* Filled with zeros. The size must have passed ink_limits_check(). */
InkPlane *ink_plane_new (int width, int height, int channels);
InkPlane *ink_plane_copy (const InkPlane *plane);
/* One of its channels. May return @plane itself, referenced. */
InkPlane *ink_plane_channel (const InkPlane *plane, int channel);
/* Both accept NULL. */
InkPlane *ink_plane_ref (const InkPlane *plane);
void      ink_plane_unref (InkPlane *plane);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkPlane, ink_plane_unref)

static inline gsize
ink_plane_pixels (const InkPlane *plane)
{
  return (gsize) plane->width * plane->height;
}

static inline float *
ink_plane_at (const InkPlane *plane, int x, int y)
{
  return plane->data + ((gsize) y * plane->width + x) * plane->channels;
}

/* Outside the plane, the nearest pixel inside. */
static inline float *
ink_plane_clamped (const InkPlane *plane, int x, int y)
{
  return ink_plane_at (plane, CLAMP (x, 0, plane->width - 1), CLAMP (y, 0, plane->height - 1));
}

/* The pixel under a position. */
static inline const float *
ink_plane_under (const InkPlane *plane, InkVec at)
{
  return ink_plane_clamped (plane, (int) at.x, (int) at.y);
}

/* The four pixels around a position, and where it lies between them. */
typedef struct
{
  const float *corner[4];
  float        u, v;
} InkCell;

static inline InkCell
ink_plane_cell (const InkPlane *plane, InkVec at)
{
  const float  x = ink_clamp (at.x - 0.5f, 0, plane->width - 1), y = ink_clamp (at.y - 0.5f, 0, plane->height - 1);
  const int    column = (int) x, row = (int) y;
  const float *first = ink_plane_at (plane, column, row);
  const int    right = column + 1 < plane->width ? plane->channels : 0;
  const int    down  = row + 1 < plane->height ? plane->width * plane->channels : 0;

  return (InkCell) { { first, first + right, first + down, first + down + right }, x - column, y - row };
}

static inline float
ink_cell_value (const InkCell *cell, int channel)
{
  return ink_mix (ink_mix (cell->corner[0][channel], cell->corner[1][channel], cell->u),
                  ink_mix (cell->corner[2][channel], cell->corner[3][channel], cell->u), cell->v);
}

/* The same for four channels from @first on. */
static inline InkFour
ink_cell_four (const InkCell *cell, int first)
{
  const InkFour a = *(const InkFour *) (cell->corner[0] + first), b = *(const InkFour *) (cell->corner[1] + first);
  const InkFour c = *(const InkFour *) (cell->corner[2] + first), d = *(const InkFour *) (cell->corner[3] + first);
  const InkFour upper = a + (b - a) * cell->u, lower = c + (d - c) * cell->u;

  return upper + (lower - upper) * cell->v;
}

/* One channel, interpolated. */
static inline float
ink_plane_sample (const InkPlane *plane, InkVec at, int channel)
{
  const InkCell cell = ink_plane_cell (plane, at);

  return ink_cell_value (&cell, channel);
}

/* A plane of @width by @height in which @plane is stretched over @place, and its border pixels are repeated beyond.
 * Pixels are picked, never mixed, so depths and IDs keep their meaning. May return @plane itself, referenced. */
InkPlane *ink_plane_fit (const InkPlane *plane, InkRect place, int width, int height, const InkJob *job);

/* The share that each value must take of the one before it, in a sweep there and back, to blur by @sigma pixels. Such
 * a sweep has the variance 2 share / (1 - share)^2. */
static inline float
ink_smear_share (float sigma)
{
  const float variance = ink_max (sigma * sigma, 1e-2f);

  return (variance + 1 - sqrtf (2 * variance + 1)) / variance;
}

/* Such a sweep over @count values in a row. */
void ink_smear (float *values, int count, float sigma);

/* Blurs in place, close to a Gaussian of @sigma pixels, in a time that does not depend on it. */
void ink_plane_blur (InkPlane *plane, float sigma, const InkJob *job);

/* Replaces each value by the distance in pixels to the nearest value above 0.5, within about 4%. One channel. */
void ink_plane_distance (InkPlane *plane, const InkJob *job);
