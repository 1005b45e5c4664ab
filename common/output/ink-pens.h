/* Chooses a plotter's few pens for a drawing's many colors. */
#pragma once

#include "drawing/ink-marks.h"

#define INK_MOST_PENS 16

typedef struct
{
  int    count;
  InkRgb colors[INK_MOST_PENS]; /* From light to dark, the order in which inks stay clean. */
} InkPens;

/* At most @most pens for the strokes of @marks. Colors that can hardly be told apart share one. */
InkPens ink_pens_choose (const InkMarks *marks, int most);

int ink_pens_nearest (const InkPens *pens, InkRgb color);
