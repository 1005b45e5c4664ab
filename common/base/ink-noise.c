#include "base/ink-noise.h"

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

float
ink_noise_wiggle (guint32 seed, float along, float time)
{
  float sum = 0, amplitude = 1;

  for (int octave = 0; octave < 5; octave++)
    {
      sum += amplitude * gradient_noise (seed + octave, along + ink_random (seed, octave), time);
      along *= 2;
      amplitude /= 1.4f;
    }
  return sum * 1.6f;
}
