#include "sources/passes/ink-depth-packed.h"

#include "base/ink-survey.h"

#define SURVEYED 60000
#define LEAST_CARRIES 8

static int
byte_at (const InkPlane *plane, int x, int y, int channel)
{
  return ink_to_byte (ink_plane_at (plane, x, y)[channel]);
}

/* Where a digit rises by one along a surface, the next lower one wraps around. No picture does that. */
static gboolean
has_carries (const InkPlane *plane, int digit, int lower)
{
  const int step  = ink_survey_step (plane->width, plane->height, SURVEYED);
  int       rises = 0, carries = 0;

  for (int y = 0; y + 1 < plane->height; y += step)
    for (int x = 0; x + 1 < plane->width; x += step)
      for (int down = 0; down < 2; down++)
        {
          const int rise = byte_at (plane, x + ! down, y + down, digit) - byte_at (plane, x, y, digit);

          rises += abs (rise) == 1;
          carries += abs (rise) == 1 &&
                     rise * (byte_at (plane, x + ! down, y + down, lower) - byte_at (plane, x, y, lower)) < -64;
        }
  return carries >= LEAST_CARRIES && 3 * carries > 2 * rises;
}

/* The channel of the highest digit, or -1. Over a narrow range, that digit never changes. */
static int
find_highest (const InkPlane *plane)
{
  for (int highest = 0; plane->channels >= 3 && highest <= 2; highest += 2)
    if (has_carries (plane, highest, 1))
      return highest;
  for (int highest = 0; plane->channels >= 3 && highest <= 2; highest += 2)
    if (has_carries (plane, 1, 2 - highest))
      return highest;
  return -1;
}

gboolean
ink_depth_is_packed (const InkPlane *plane)
{
  return find_highest (plane) >= 0;
}

/* Shaders often count in 255ths. Their middle digit then never reaches 255. */
static int
find_base (const InkPlane *plane, int highest)
{
  gsize tops = 0, beside = 0;

  for (gsize i = 0; i < ink_plane_pixels (plane); i++)
    {
      const float *pixel = plane->data + i * plane->channels;

      if (i > 0 && pixel[2 - highest] != pixel[2 - highest - plane->channels])
        {
          tops += ink_to_byte (pixel[1]) == 255;
          beside += ink_to_byte (pixel[1]) == 254;
        }
    }
  return 4 * tops < beside ? 255 : 256;
}

InkPlane *
ink_depth_unpack (const InkPlane *plane, const InkJob *job)
{
  const int highest = find_highest (plane);

  if (highest < 0)
    return NULL;

  const double base = find_base (plane, highest), most = 255 * (base * base + base + 1);
  InkPlane    *values = ink_plane_new (plane->width, plane->height, 1);

  INK_PARALLEL_FOR (job, y, plane->height)
    for (int x = 0; x < plane->width; x++)
      *ink_plane_at (values, x, y) = isnan (*ink_plane_at (plane, x, y))
                                         ? NAN
                                         : ((byte_at (plane, x, y, highest) * base + byte_at (plane, x, y, 1)) * base +
                                            byte_at (plane, x, y, 2 - highest)) /
                                               most;
  return values;
}
