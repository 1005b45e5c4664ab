/* Lays strokes on a tile. */
#pragma once

#include "drawing/ink-marks.h"
#include "drawing/ink-paper.h"

typedef struct
{
  float    grain;       /* 0 for ink, which ignores the paper's tooth, to 1. */
  gboolean translucent; /* Strokes darken each other, as pencil and watercolor do, instead of covering. */
} InkMedium;

/* Draws the @count strokes at @indices, in that order. A stroke that crosses itself does not darken. */
void ink_brush_render (const InkMarks *marks, const guint *indices, guint count, InkMedium medium,
                       const InkPaper *paper, InkTile *tile);
