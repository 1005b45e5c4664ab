/* The settings and the colors of a fill, whatever its medium. */
#pragma once

#include "techniques/ink-technique.h"

/* Each in the order of their choices. */
typedef enum
{
  INK_FILL_NONE,
  INK_FILL_SCRIBBLE,
  INK_FILL_WASH
} InkFillKind;

typedef enum
{
  INK_COLORING_OBJECTS,
  INK_COLORING_INK, /* For lines, and not for a fill. */
  INK_COLORING_MONOCHROME
} InkColoring;

typedef enum
{
  INK_PIGMENTS_ALL,
  INK_PIGMENTS_PRIMARIES,
  INK_PIGMENTS_EARTH,
  INK_PIGMENTS_TWO,
  INK_PIGMENTS_SEPIA,
} InkPigments;

typedef struct
{
  int    kind, coloring, pigments;
  double strength, shading, backdrop, margin, saturation;
  double angle, spacing; /* Of a pencil: in degrees, counterclockwise from level; and in units. */
  InkRgb sky;            /* The wash for a blank background; white leaves it bare. */
  InkRgb shade;          /* The color that shadows are glazed with. */
} InkFillParams;

#define INK_USUAL_SHADE { 0.56f, 0.57f, 0.64f }

/* -log (value), near enough, and no more than a real pigment reaches. */
static inline float
ink_pigment_density (float value)
{
  return 2 * (1 - value) / (1 + value) * (1 + 0.45f * ink_square (1 - value));
}

/* The color that the user's pigments come nearest to. */
InkRgb ink_fill_mix (const InkFillParams *params, InkRgb color);

/* The @palette's colors as the user wants them: mixed from their pigments, and paler away from the focus. */
InkPlane *ink_fill_colors (const InkFrame *frame, const InkPalette *palette, const InkFillParams *params);

/* Those @colors for each of the scene's pixels, with their details. */
InkPlane *ink_fill_enlarge (const InkFrame *frame, const InkPalette *palette, const InkPlane *colors,
                            const InkFillParams *params);
