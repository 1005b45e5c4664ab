#include "base/ink-noise.h"

#define OCTAVES 5
#define LANES 8

/* The slope at a whole position, which drifts with time. */
static inline float
slope_at (guint32 seed, int cell, float time)
{
  return time == 0 ? ink_noise_corner (seed, cell, 0) : ink_noise (seed, cell, time);
}

static inline float
gradient_noise (guint32 seed, float x, float time)
{
  const int   cell = ink_floor (x);
  const float u    = x - cell;

  return ink_mix (slope_at (seed, cell, time) * u, slope_at (seed, cell + 1, time) * (u - 1), u * u * (3 - 2 * u));
}

/* All octaves are worked out side by side, with some to spare that fill the vector. */
INK_HOT static float
sum_octaves (guint32 seed, float along, float time)
{
  static const float finenesses[LANES] = { 1, 2, 4, 8, 16 };
  float              octaves[LANES], sum = 0, amplitude = 1;

#pragma GCC unroll 1
  for (int octave = 0; octave < LANES; octave++)
    octaves[octave] = gradient_noise (seed + octave, along * finenesses[octave] + ink_random (seed, octave), time);
  for (int octave = 0; octave < OCTAVES; octave++)
    {
      sum += amplitude * octaves[octave];
      amplitude /= 1.4f;
    }
  return sum;
}

float
ink_noise_wiggle (guint32 seed, float along, float time)
{
  return sum_octaves (seed, along, time) * 1.6f;
}
