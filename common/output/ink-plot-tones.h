/* A pen cannot wash, so a plot has hatching for all that is not a stroke. All is in the millimeters of the picture. */
#pragma once

#include "drawing/ink-drawing.h"
#include "output/ink-pens.h"

typedef struct
{
  InkPlane *taken; /* How much red, green and blue the tones take from white paper. */
  InkVec    size;
} InkTones;

/* With no plane if the drawing has no tones. It is printed @size large. */
InkTones ink_tones_find (const InkDrawing *drawing, InkVec size, const InkJob *job);

/* Adds dots in the colors of the pens that would serve them best, for ink_pens_choose(). */
void ink_tones_add_samples (const InkTones *tones, InkMarks *marks);

/* The lines of one of @pens. */
InkMarks *ink_tones_hatch (const InkTones *tones, const InkPens *pens, int pen, const InkJob *job);
