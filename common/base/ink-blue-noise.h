/* A tile of points in an order such that the first of them, however many, are evenly spread. It wraps around. */
#pragma once

#include "base/ink-math.h"

#define INK_BLUE_POINTS 16384
#define INK_BLUE_CELLS 64 /* On a side. */

typedef struct
{
  InkVec at;   /* Within its cell, 0..1. */
  float  rank; /* 0..1 */
} InkBluePoint;

/* Each cell's points, by rising rank, end with one whose rank is infinite. */
typedef struct
{
  int          starts[INK_BLUE_CELLS][INK_BLUE_CELLS];
  InkBluePoint points[INK_BLUE_POINTS + INK_BLUE_CELLS * INK_BLUE_CELLS];
} InkBlueNoise;

/* Made on first use, and never freed. Any thread may ask. */
const InkBlueNoise *ink_blue_noise (void);

static inline const InkBluePoint *
ink_blue_noise_cell (const InkBlueNoise *noise, int column, int row)
{
  return noise->points + noise->starts[row & (INK_BLUE_CELLS - 1)][column & (INK_BLUE_CELLS - 1)];
}
