/* Lattices over a chart, with steps of all powers of two. Each holds the coarser ones; so as a surface comes nearer,
 * new lines and points grow in between the old. */
#pragma once

#include "base/ink-math.h"

#define INK_LEAST_PITCH 0.55f

/* How much a line or point shows whose lattice has @pitch times the wanted one. */
static inline float
ink_nesting_fade (float pitch)
{
  return ink_smoothstep (INK_LEAST_PITCH, 0.95f, pitch);
}

/* The step in a coordinate of the finest lattice that shows, given its @slope and the wanted @pitch in pixels. */
static inline float
ink_nesting_step (float slope, float pitch)
{
  return ldexpf (1, ilogbf (ink_clamp (INK_LEAST_PITCH * pitch * slope, 1e-20f, 1e20f)) + 1);
}

/* How many times coarser than that lattice the coarsest is that holds its line @index. */
static inline float
ink_nesting_rank (int index)
{
  return (float) (1 << __builtin_ctz (index | 64));
}
