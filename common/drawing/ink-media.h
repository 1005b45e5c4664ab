/* Lays strokes of pencil, charcoal, marker or brush on a tile. */
#pragma once

#include "drawing/ink-medium.h"
#include "drawing/ink-paper.h"

/* Draws the @count strokes at @indices, in that order. */
void ink_media_render (const InkMarks *marks, const guint *indices, guint count, InkMedium medium,
                       const InkPaper *paper, InkTile *tile);
