#include "base/ink-noise.h"

static float
gradient_noise (guint32 seed, float x, float time)
{
  const int   cell = ink_floor (x);
  const float u    = x - cell;

  return ink_mix (ink_noise (seed, cell, time) * u, ink_noise (seed, cell + 1, time) * (u - 1), u * u * (3 - 2 * u));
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
