#include "sources/passes/ink-ids.h"

#include "sources/passes/ink-levels.h"

static inline float
number_of (float value, float step)
{
  const union
  {
    float   value;
    guint32 bits;
  } hash = { value };

  if (! isfinite (value))
    return 0;
  if (step > 0)
    return rintf (value / step);
  return value >= 0 && value <= INK_ID_BITS && value == rintf (value) ? value : hash.bits & INK_ID_BITS;
}

/* Most pixels have the value of the one before them. */
static void
number_row (const float *values, int channels, int count, float step, float *ids)
{
  for (int x = 0; x < count; x++, values += channels)
    ids[x] = x > 0 && *values == values[-channels] ? ids[x - 1] : number_of (*values, step);
}

/* An anti-aliased pixel lies between the colors on its two sides, and goes to the nearer. */
static InkRgb
unmixed (const InkPlane *plane, int x, int y)
{
  const InkRgb own = ink_rgb_at (ink_plane_at (plane, x, y));

  for (int reach = 1; reach <= 2; reach++)
    for (int axis = 0; axis < 2; axis++)
      {
        const InkRgb before = ink_rgb_at (ink_plane_clamped (plane, x - reach * ! axis, y - reach * axis));
        const InkRgb after  = ink_rgb_at (ink_plane_clamped (plane, x + reach * ! axis, y + reach * axis));
        const float  span   = ink_rgb_distance (before, after);

        if (span < 0.05f)
          continue;

        const float  along  = ink_rgb_along (before, after, own);
        const int    way    = along < 0.5f ? -1 : 1;
        const InkRgb nearer = way < 0 ? before : after;
        const InkRgb beyond =
            ink_rgb_at (ink_plane_clamped (plane, x + way * (reach + 1) * ! axis, y + way * (reach + 1) * axis));

        if (ink_rgb_distance (own, ink_rgb_mix (before, after, along)) < 0.12f * span &&
            ink_rgb_distance (nearer, beyond) < 0.02f)
          return nearer;
      }
  return own;
}

/* Dither and lossy compression scatter each color. The first pixel of a color to be met, evened out, names it. */
static void
gather_colors (InkPlane *ids, const InkPlane *plane, float reach)
{
  g_autoptr (GArray) known = g_array_new (FALSE, FALSE, sizeof (InkRgb));
  InkRgb             last  = { -1, -1, -1 };

  for (int y = 0; y < plane->height; y++)
    for (int x = 0; x < plane->width; x++)
      {
        const InkRgb color = unmixed (plane, x, y);

        for (guint i = 0; ! (ink_rgb_distance (color, last) <= reach); i++)
          if (i < known->len)
            last = g_array_index (known, InkRgb, i);
          else
            {
              last = ink_rgb_max (color) > reach ? color : (InkRgb) { 0 };
              if (known->len < 4096)
                g_array_append_val (known, last);
              break;
            }
        *ink_plane_at (ids, x, y) = ink_rgb_pack (last);
      }
}

InkPlane *
ink_ids_decode (const InkPlane *plane, InkIdEncoding encoding, const InkJob *job)
{
  InkPlane       *ids    = ink_plane_new (plane->width, plane->height, 1);
  const InkLevels levels = ink_levels_measure (plane);

  const gboolean colors = plane->channels > 1 && encoding != INK_ID_CRYPTOMATTE;

  if (colors && levels.noise > 0)
    {
      gather_colors (ids, plane, 6 * levels.noise);
      return ids;
    }

  INK_PARALLEL_FOR (job, y, plane->height)
    {
      for (int x = 0; colors && x < plane->width; x++)
        *ink_plane_at (ids, x, y) = ink_rgb_pack (unmixed (plane, x, y));
      if (! colors)
        number_row (ink_plane_at (plane, 0, y), plane->channels, plane->width,
                    encoding == INK_ID_CRYPTOMATTE ? 0 : levels.step, ink_plane_at (ids, 0, y));
    }
  return ids;
}

/* The first pixel from @start on whose first @channels are neither all zero nor @known, or the count of pixels. */
static gsize
find_other (const InkPlane *plane, gsize start, int channels, float known)
{
  for (; start < ink_plane_pixels (plane); start++)
    for (int c = 0; c < channels; c++)
      if (islessgreater (plane->data[start * plane->channels + c], 0) &&
          plane->data[start * plane->channels + c] != known)
        return start;
  return start;
}

gboolean
ink_ids_are_blank (const InkPlane *plane)
{
  return find_other (plane, 0, plane->channels < 3 ? 1 : 3, 0) == ink_plane_pixels (plane);
}

gboolean
ink_ids_are_several (const InkPlane *plane)
{
  const gsize first = find_other (plane, 0, 1, 0);

  return first < ink_plane_pixels (plane) &&
         find_other (plane, first, 1, plane->data[first * plane->channels]) < ink_plane_pixels (plane);
}
