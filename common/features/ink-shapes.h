/* Shapes from a map that has a label for each pixel, where 0 is nothing. */
#pragma once

#include "drawing/ink-marks.h"

typedef struct
{
  int     width, height;
  guint8 *labels;
} InkLabels;

/* Gives each patch of fewer than @least pixels the label of the largest patch beside it. */
void ink_shapes_tidy (const InkLabels *map, guint least);

/* Closed borders with their label on the right, and as their sort. They are smoothed over @reach pixels, and yet two
 * shapes that touch share their border exactly. */
InkMarks *ink_shapes_trace (const InkLabels *map, int reach, const InkJob *job);
