/* The settings of a comic's tones, shadows and blacks. */
#pragma once

#include "base/ink-math.h"

/* In the order of their choices. */
typedef enum
{
  INK_TONES_DOTS,
  INK_TONES_LINES,
  INK_TONES_GRAY,
  INK_TONES_COLOR,
  INK_TONES_NONE,
} InkTonesKind;

typedef struct
{
  int      kind; /* InkTonesKind */
  double   frequency, angle, blacks, own, shadows, light_height;
  gboolean own_light;
  InkRgb   shade;
} InkComicParams;
