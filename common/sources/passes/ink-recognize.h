/* Tells what a pass is from its name and its content. */
#pragma once

#include "sources/passes/ink-names.h"

typedef struct
{
  InkTag tag;
  /* Of two passes with one role, the higher is the better: above 1 if named, else between 0 and 1. */
  float    rank;
  gboolean gray; /* Not named, and so possibly a gray render, though it is taken for depth. */
} InkRoleGuess;

/* @plane holds the file's numbers in 1 or 3 channels; some of its rows will do. A name is believed unless the content
 * cannot be what it says. */
InkRoleGuess ink_recognize (const char *name, const InkPlane *plane);

/* Of @count guesses, the index of the best for @role, or -1. Positions can stand in for depth. Where no pass is in
 * color and several are gray, the one that looks least like depth is the render. */
int ink_recognize_pick (const InkRoleGuess *guesses, int count, InkRole role);
