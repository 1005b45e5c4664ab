/* Smooth noise. Positions are in cells; each seed gives an unrelated field. */
#pragma once

#include "base/ink-random.h"

/* The value at a whole position. */
static inline float
ink_noise_corner (guint32 seed, int column, int row)
{
  guint32 key = seed * 0xc2b2ae3du + column * 0x9e3779b1u + row * 0x85ebca77u;
  key         = (key ^ (key >> 15)) * 0x2c1b3c6du;
  key         = (key ^ (key >> 13)) * 0x297a2d39u;
  return (float) (gint32) key * (1.0f / 2147483648.0f);
}

/* Value noise in -1..1, with a deviation of 0.43. */
static inline float
ink_noise (guint32 seed, float x, float y)
{
  const int   column = ink_floor (x), row = ink_floor (y);
  const float u = x - column, v = y - row;
  const float s = u * u * (3 - 2 * u), t = v * v * (3 - 2 * v);

  return ink_mix (ink_mix (ink_noise_corner (seed, column, row), ink_noise_corner (seed, column + 1, row), s),
                  ink_mix (ink_noise_corner (seed, column, row + 1), ink_noise_corner (seed, column + 1, row + 1), s),
                  t);
}

/* The same on a lattice set at a slant, whose rows the eye does not pick out. */
static inline float
ink_noise_slanted (guint32 seed, float x, float y)
{
  return ink_noise (seed, 0.829f * x + 0.559f * y, 0.829f * y - 0.559f * x);
}

/* Cloud-like: three octaves, about -1..1, with a deviation of 0.37. */
static inline float
ink_noise_clouds (guint32 seed, float x, float y)
{
  return 0.72f * ink_noise_slanted (seed, x, y) + 0.4f * ink_noise (seed + 101, 2.13f * x + 0.3f, 2.13f * y + 0.7f) +
         0.22f * ink_noise_slanted (seed + 202, -4.7f * y, 4.7f * x);
}

/* The wiggle of a hand along a line, about -1..1: Perlin's gradient noise in five octaves, each twice as fine as the
 * last and 1/1.4 as strong. It changes smoothly with @time. */
float ink_noise_wiggle (guint32 seed, float along, float time);
