/* What strokes are drawn with. */
#pragma once

#include "drawing/ink-marks.h"
#include "settings/ink-param.h"

/* In the order of ink_medium_choices. */
typedef enum
{
  INK_MEDIUM_PEN,
  INK_MEDIUM_PENCIL,
  INK_MEDIUM_CHARCOAL,
  INK_MEDIUM_MARKER,
  INK_MEDIUM_BRUSH,
} InkMediumKind;

extern const InkChoice ink_medium_choices[];

typedef struct
{
  float         grain;       /* 0 for ink, which ignores the paper's tooth, to 1. */
  gboolean      translucent; /* Strokes darken each other, as pencil and watercolor do, instead of covering. */
  InkMediumKind kind;
} InkMedium;

/* A pen's @marks as they are drawn with another @kind of medium. Lines get its breadth; strokes that make a tone keep
 * about that tone. */
InkMarks *ink_medium_reshape (InkMediumKind kind, const InkMarks *marks, gboolean are_lines, float unit);

/* The pen that is most like @medium, for formats that have only shapes and grain; and the @opacity of its strokes. */
InkMedium ink_medium_as_pen (InkMedium medium, float *opacity);

/* How many times as wide as a stroke its trace may be. */
static inline float
ink_medium_spread (InkMedium medium)
{
  return medium.kind == INK_MEDIUM_CHARCOAL ? 3.2f : medium.kind == INK_MEDIUM_PEN ? 1 : 1.4f;
}

/* One channel, after @amount of @color is laid over it. */
static inline float
ink_medium_deposit (float under, float color, float amount, float translucency)
{
  return ink_mix (under, ink_mix (color, 0.65f * ink_min (under, color) + 0.35f * under * color, translucency), amount);
}
