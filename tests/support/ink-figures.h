/* Reads the words and the leaders of a figure. */
#pragma once

#include "drawing/ink-drawing.h"

/* NULL if there is none with this key. */
const InkWord *figure_word (const InkDrawing *drawing, const char *key);

typedef struct
{
  InkVec point, end;
} Leader;

/* Each line of the layer "Leaders" that starts in a dot. */
GArray  *figure_leaders (const InkDrawing *drawing);
gboolean figure_leaders_cross (const Leader *a, const Leader *b);
