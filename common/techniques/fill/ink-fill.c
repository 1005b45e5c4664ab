#include "techniques/fill/ink-fill.h"

#include "features/ink-details.h"
#include "features/ink-focus.h"
#include "features/lines/ink-clutter.h"

#define MOST_PIGMENTS 3
#define ROUNDS 16

/* How much of its color and of its shade a place loses where there is to be no detail. */
#define PALING 0.7f

/* The same among lines of this clutter, which bring darkness of their own. */
#define BUSY_PALING 0.1f
#define BUSY 0.16f

/* How much of the light's own hue is painted. */
#define CAST 0.9f
#define HUE_KEPT 0.95f

/* How much of its hue a color loses in the deepest shade. */
#define MUTED 0.7f
#define MUTING 0.9f
#define DEEPEST 1.35f

/* Of each in a thin layer. */
static const InkRgb densities[][MOST_PIGMENTS] = {
  [INK_PIGMENTS_PRIMARIES] = { { 0.03f, 0.2f, 1 },
                               { 0.12f, 1, 0.62f },
                               { 1, 0.55f, 0.16f } }, /* Yellow, rose, cobalt. */
  [INK_PIGMENTS_EARTH]     = { { 0.14f, 0.38f, 1 },
                               { 0.24f, 0.85f, 1 },
                               { 1, 0.9f, 0.76f } },                       /* Ocher, red, a cool black. */
  [INK_PIGMENTS_TWO]       = { { 0.24f, 0.68f, 1 }, { 1, 0.78f, 0.32f } }, /* Sienna, ultramarine. */
  [INK_PIGMENTS_SEPIA]     = { { 0.56f, 0.77f, 1 } },
};

static float
dot (InkRgb a, InkRgb b)
{
  return a.r * b.r + a.g * b.g + a.b * b.b;
}

/* By least squares in which no pigment can be taken away, one pigment at a time. */
InkRgb
ink_fill_mix (const InkFillParams *params, InkRgb color)
{
  const float  gray   = ink_rgb_luma (color);
  const InkRgb own    = ink_rgb_mix ((InkRgb) { gray, gray, gray }, color, params->saturation);
  const InkRgb wanted = { ink_clamp (own.r, 0.02f, 1), ink_clamp (own.g, 0.02f, 1), ink_clamp (own.b, 0.02f, 1) };

  if (params->pigments == INK_PIGMENTS_ALL)
    return wanted;

  InkRgb miss                   = { -ink_log (wanted.r), -ink_log (wanted.g), -ink_log (wanted.b) };
  float  amounts[MOST_PIGMENTS] = { 0 };

  for (int turn = 0; turn < ROUNDS * MOST_PIGMENTS; turn++)
    {
      const InkRgb pigment = densities[params->pigments][turn % MOST_PIGMENTS];
      const float  more =
          ink_max (dot (miss, pigment) / (dot (pigment, pigment) + 1e-9f), -amounts[turn % MOST_PIGMENTS]);

      amounts[turn % MOST_PIGMENTS] += more;
      miss = (InkRgb) { miss.r - more * pigment.r, miss.g - more * pigment.g, miss.b - more * pigment.b };
    }
  return (InkRgb) { wanted.r * expf (miss.r), wanted.g * expf (miss.g), wanted.b * expf (miss.b) };
}

/* It turns the hue, but may not gray it much: a gray shadow on skin looks like a bruise. */
static InkRgb
cast_over (InkRgb own, const float *cast)
{
  const InkRgb lit  = { own.r + CAST * cast[0], own.g + CAST * cast[1], own.b + CAST * cast[2] };
  const float  gray = ink_rgb_luma (lit);

  return ink_rgb_mix (
      (InkRgb) { gray, gray, gray }, lit,
      ink_clamp (HUE_KEPT * (ink_rgb_max (own) - ink_rgb_min (own)) / (ink_rgb_max (lit) - ink_rgb_min (lit) + 0.02f),
                 1, 1.6f));
}

InkPlane *
ink_fill_colors (const InkFrame *frame, const InkPalette *palette, const InkFillParams *params)
{
  const InkPlane *focus   = ink_features_focus (frame->features, frame->job);
  InkPlane       *colors  = ink_plane_copy (palette->colors);
  const InkPlane *clutter = ink_features_lines (frame->features, frame->job)->clutter;

  INK_PARALLEL_FOR (frame->job, row, colors->height)
    for (int column = 0; column < colors->width; column++)
      {
        const InkVec at    = ink_grid_place (palette->grid, column, row);
        float       *paint = ink_plane_at (colors, column, row);
        const float  loss =
            palette->zones[(gsize) row * colors->width + column] != INK_ZONE_SUBJECT
                 ? 0
                 : 1 - (1 - PALING * (1 - ink_focus_unmasked (focus, frame->scene, frame->unit, at))) *
                          (1 - BUSY_PALING * ink_smoothstep (0, BUSY, ink_clutter_at (clutter, frame->unit, at)));

        if (palette->zones[(gsize) row * colors->width + column] == INK_ZONE_SUBJECT)
          *(InkRgb *) paint = cast_over (ink_rgb_at (paint), ink_plane_at (palette->casts, column, row));

        const float gloom = ink_smoothstep (MUTING, DEEPEST,
                                            paint[3] * (1 + ink_max (0.85f - ink_paint_value (ink_rgb_at (paint)), 0))),
                    gray  = ink_rgb_luma (ink_rgb_at (paint));

        *(InkRgb *) paint =
            ink_rgb_mix (ink_fill_mix (params, ink_rgb_mix (ink_rgb_at (paint), (InkRgb) { gray, gray, gray },
                                                            MUTED * gloom * gloom)),
                         (InkRgb) { 1, 1, 1 }, loss);
        paint[3] *= 1 - loss / 2;
      }
  return colors;
}

InkPlane *
ink_fill_enlarge (const InkFrame *frame, const InkPalette *palette, const InkPlane *colors, const InkFillParams *params)
{
  return ink_details_add (palette, colors, frame->scene,
                          params->pigments == INK_PIGMENTS_ALL ? ink_min (params->saturation, 1) : 0, frame->unit,
                          frame->job);
}
