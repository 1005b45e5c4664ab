/* The settings of a fill, whatever its medium. */
#pragma once

#include "techniques/ink-technique.h"

/* Both in the order of their choices. */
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

typedef struct
{
  int    kind, coloring;
  double strength, shading, backdrop, margin;
  double angle, spacing; /* Of a pencil: in degrees, counterclockwise from level; and in units. */
  InkRgb sky;            /* The wash for a blank background; white leaves it bare. */
} InkFillParams;
