/* Finds the layout of a raw file from its data: a voxel is much like the next in its row, its column and its pile. */
#pragma once

#include "sources/volume/ink-layout.h"

typedef struct
{
  InkLayout layout;
  float     cost; /* About 0 if neighbors are equal, and 1 if they are no more alike than any two voxels. */
} InkGuess;

/* @known with its type and byte order filled in, as they make the smoothest rows. */
InkLayout ink_raw_guess_type (GBytes *bytes, const InkLayout *known);

/* InkGuess: a few layouts that agree with @known, the best first. There may be none. */
GArray *ink_raw_guess (GBytes *bytes, const InkLayout *known, const InkJob *job);

/* Whether the first can be taken without asking. */
gboolean ink_raw_guess_is_clear (const GArray *guesses, GBytes *bytes, const InkLayout *known);
