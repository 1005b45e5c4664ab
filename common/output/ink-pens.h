/* A plotter's few pens: the user's own, or chosen for a drawing's many colors. */
#pragma once

#include "base/ink-linear.h"
#include "drawing/ink-marks.h"

#define INK_MOST_PENS 16

typedef struct
{
  int    count;
  InkRgb colors[INK_MOST_PENS];
  float  widths[INK_MOST_PENS]; /* Millimeters. */
} InkPens;

/* At most @most pens of one @width for the strokes of @marks, from light to dark: the order in which inks stay clean.
 * Colors that can hardly be told apart share one. */
InkPens ink_pens_choose (const InkMarks *marks, int most, float width);

/* The user's own, as in "black 0.3, #c02020 0.5". One without a width has @width. Spelling is the reverse. */
gboolean ink_pens_parse (const char *text, float width, InkPens *pens, GError **error);
char    *ink_pens_spell (const InkPens *pens);

/* Of pens that are alike in color, that which is nearest to @width. */
int ink_pens_nearest (const InkPens *pens, InkRgb color, float width);

/* A color as lightness and two opposed hues, in which distances are about as they look. It is linear. */
InkVec3 ink_pens_look (InkRgb color);
