/* A render as a painter sees it: each thing's own color, and over it the shade, grouped into a few large shapes. */
#pragma once

#include "features/ink-grid.h"
#include "features/ink-zones.h"
#include "features/lines/ink-line-graph.h"

/* The shade at which a form turns from the light, and that from which on it is a deep dark. Below the third lies a
 * highlight. */
#define INK_SHADE_TURNS 0.3f
#define INK_SHADE_DEEP 0.8f
#define INK_SHADE_SHINES (-0.3f)

/* All is on the grid. */
typedef struct
{
  const InkGrid *grid;

  /* The color in full light, sRGB, which is white where a painter leaves the paper; and the shade, from 0 in full light
   * to about 1. */
  InkPlane *colors;
  InkPlane *casts; /* What the light's own hue adds to that color: a blue sky's in the shade. See ink_light_part(). */
  guint8   *zones; /* InkZone */
  guint8   *finishes; /* InkObjectKind */
  float     usual,
      black; /* The values of the subject's lighter colors and of black paint, by which the others are judged. */
} InkPalette;

typedef struct
{
  const InkScene *scene; /* Must have a color pass. */
  const InkGrid  *grid;
  const guint8   *zones; /* For each pixel. */

  float simplify, unit;
} InkPaletteSources;

/* It is whole once it has been given the @lines, which may be found meanwhile. */
InkPalette *ink_palette_new (const InkPaletteSources *sources, const InkJob *job);
void        ink_palette_finish (InkPalette *palette, const InkPaletteSources *sources, const InkLineGraph *lines,
                                const InkJob *job);
void        ink_palette_free (InkPalette *palette);

/* The color and the shade at a place in the scene, from @colors like the palette's own. */
static inline InkFour
ink_palette_at (const InkPalette *palette, const InkPlane *colors, InkVec at)
{
  const InkGridMix mix = ink_grid_mix (palette->grid, at);

  return ink_grid_mix_four (&mix, colors);
}

static inline InkRgb
ink_paint_color (InkFour paint)
{
  return (InkRgb) { paint[0], paint[1], paint[2] };
}

/* How light a color is, 0..1. A strong hue counts as lighter than its luminance says. */
static inline float
ink_paint_value (InkRgb color)
{
  return 0.65f * ink_rgb_luma (color) + 0.35f * ink_rgb_max (color);
}

/* How dark a color is beside the rest of its picture, 0..1. So a dark car or a dark face is no blot. */
static inline float
ink_palette_darkness (const InkPalette *palette, InkRgb color)
{
  return ink_saturate ((palette->usual - ink_paint_value (color) - 0.3f * (ink_rgb_max (color) - ink_rgb_min (color))) /
                       (palette->usual - palette->black));
}

/* The same hue with its black raised to @least, and less of the change for lighter colors. */
InkRgb ink_palette_lift (InkRgb color, float least);

/* The deeper shade of an object's color in which its lines are drawn. */
InkRgb ink_palette_deepen (InkRgb color);
