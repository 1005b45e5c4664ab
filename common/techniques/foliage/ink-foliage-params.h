/* The settings of pen-drawn plants, after Deussen and Strothotte, "Computer-Generated Pen-and-Ink Illustration of
 * Trees" (2000). */
#pragma once

#include "techniques/hatching/ink-hatching-layout.h"
#include "techniques/hatching/ink-shade.h"
#include "techniques/ink-technique.h"

/* In the order of its choices. */
typedef enum
{
  INK_PRIMITIVE_DISC,
  INK_PRIMITIVE_ELLIPSE,
  INK_PRIMITIVE_LEAF,
  INK_PRIMITIVE_NEEDLES,
  INK_PRIMITIVE_FROND,
  INK_PRIMITIVE_BLOSSOM,
  INK_PRIMITIVE_AUTO,
} InkPrimitiveKind;

typedef struct
{
  InkHatchingParams hatching;
  InkShadeParams    shade;
  char             *ids;
  int               primitive;                 /* InkPrimitiveKind */
  int               by_mask, in_percent, fast; /* Choices of two. */
  double            size, abstraction, fold, clump_size;
  double            threshold, percent, depth_ratio, shadow, darks, underline, looseness;
  gboolean          lower_only, surroundings, wash;
  double            bark, grass, wash_strength;
} InkFoliageParams;
