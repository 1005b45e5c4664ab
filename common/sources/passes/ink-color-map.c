#include "sources/passes/ink-color-map.h"

#include "base/ink-survey.h"

#define STOPS 11

/* Evenly spaced colors of a Matplotlib map. */
struct _InkColorMap
{
  guint32 stops[STOPS];
};

static const InkColorMap maps[] = {
  /* Inferno, used by MiDaS. */
  { { 0x000004, 0x160b39, 0x420a68, 0x6a176e, 0x932667, 0xbc3754, 0xdd513a, 0xf37819, 0xfca50a, 0xf6d746, 0xfcffa4 } },
  /* Spectral reversed, used by Depth Anything V2. */
  { { 0x5e4fa2, 0x3288bd, 0x66c2a5, 0xabdda4, 0xe6f598, 0xffffbf, 0xfee08b, 0xfdae61, 0xf46d43, 0xd53e4f, 0x9e0142 } },
  /* Magma. */
  { { 0x000004, 0x140e36, 0x3b0f70, 0x641a80, 0x8c2981, 0xb73779, 0xde4968, 0xf7705c, 0xfe9f6d, 0xfecf92, 0xfcfdbf } },
  /* Plasma. */
  { { 0x0d0887, 0x41049d, 0x6a00a8, 0x8f0da4, 0xb12a90, 0xcc4778, 0xe16462, 0xf2844b, 0xfca636, 0xfcce25, 0xf0f921 } },
  /* Viridis. */
  { { 0x440154, 0x482475, 0x414487, 0x355f8d, 0x2a788e, 0x21918c, 0x22a884, 0x44bf70, 0x7ad151, 0xbddf26, 0xfde725 } },
};

static InkRgb
stop_color (const InkColorMap *map, int index)
{
  const guint32 packed = map->stops[index];

  return ink_rgb_scale ((InkRgb) { packed >> 16, (packed >> 8) & 255, packed & 255 }, 1 / 255.0f);
}

/* The nearest place on the map, 0..1, and how far @color lies from it. */
static float
locate (const InkColorMap *map, InkRgb color, float *distance)
{
  float place = 0;

  *distance = G_MAXFLOAT;
  for (int i = 0; i + 1 < STOPS; i++)
    {
      const InkRgb from = stop_color (map, i), to = stop_color (map, i + 1);
      const float  along = ink_rgb_along (from, to, color);
      const float  away  = ink_rgb_distance (color, ink_rgb_mix (from, to, along));

      if (away < *distance)
        {
          *distance = away;
          place     = (i + along) / (STOPS - 1);
        }
    }
  return place;
}

gboolean
ink_plane_is_gray (const InkPlane *plane)
{
  const int step  = ink_survey_step (plane->width, plane->height, 4000);
  int       count = 0, colored = 0;

  for (int y = 0; plane->channels >= 3 && y < plane->height; y += step)
    for (int x = 0; x < plane->width; x += step, count++)
      {
        const InkRgb color = ink_rgb_at (ink_plane_at (plane, x, y));

        colored += ink_rgb_max (color) - ink_rgb_min (color) > 0.03f * ink_max (fabsf (color.r), 1);
      }
  return colored * 200 <= count;
}

const InkColorMap *
ink_color_map_find (const InkPlane *plane)
{
  const int          step  = ink_survey_step (plane->width, plane->height, 1000);
  const InkColorMap *best  = NULL;
  float              least = 0.04f;

  for (gsize m = 0; plane->channels >= 3 && m < G_N_ELEMENTS (maps); m++)
    {
      g_autoptr (GArray) distances = ink_survey_new ();
      float              low = 1, high = 0;

      for (int y = 0; y < plane->height; y += step)
        for (int x = 0; x < plane->width; x += step)
          {
            float       distance;
            const float place = locate (&maps[m], ink_rgb_at (ink_plane_at (plane, x, y)), &distance);

            ink_survey_add (distances, distance);
            low  = ink_min (low, place);
            high = ink_max (high, place);
          }

      const float distance = ink_survey_quantile (distances, 0.97f, 1);

      if (distance < least && high - low > 0.4f)
        {
          least = distance;
          best  = &maps[m];
        }
    }
  return best;
}

InkPlane *
ink_color_map_invert (const InkColorMap *map, const InkPlane *plane, const InkJob *job)
{
  InkPlane *values = ink_plane_new (plane->width, plane->height, 1);

  INK_PARALLEL_FOR (job, y, plane->height)
    for (int x = 0; x < plane->width; x++)
      {
        const InkRgb color = ink_rgb_at (ink_plane_at (plane, x, y));
        float       *value = ink_plane_at (values, x, y), distance;

        if (x > 0 && ink_rgb_distance (color, ink_rgb_at (ink_plane_at (plane, x - 1, y))) == 0)
          *value = value[-1];
        else
          *value = ink_to_byte (locate (map, color, &distance)) / 255.0f;
      }
  return values;
}
