/* Lays a pen's strokes on a tile. */
#pragma once

#include "drawing/ink-medium.h"
#include "drawing/ink-paper.h"

/* How much a stroke covers at this pressure, on average over its width and the paper's tooth. */
float ink_brush_mean_amount (InkMedium medium, float pressure);

/* Draws the @count strokes at @indices, in that order. A stroke that crosses itself does not darken. */
void ink_brush_render (const InkMarks *marks, const guint *indices, guint count, InkMedium medium,
                       const InkPaper *paper, InkTile *tile);
