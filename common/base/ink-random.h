/* Randomness as a hash of identity and purpose, so that the order of work cannot change a picture. */
#pragma once

#include "base/ink-math.h"

/* Derives a new identity from @id and @key. */
static inline guint32
ink_hash (guint32 id, guint32 key)
{
  guint32 x = id * 0x9e3779b1u + (key ^ 0x68bc21ebu) * 0x85ebca77u;

  x = (x ^ (x >> 16)) * 0x21f0aaadu;
  x = (x ^ (x >> 15)) * 0x735a2d97u;
  return x ^ (x >> 15);
}

static inline guint32
ink_hash_cell (guint32 id, int x, int y)
{
  return ink_hash (ink_hash (id, x), y);
}

/* Uniform in 0..1. */
static inline float
ink_random (guint32 id, guint32 purpose)
{
  return (float) (int) (ink_hash (id, purpose) >> 8) * (1.0f / 16777216);
}

static inline float
ink_random_range (guint32 id, guint32 purpose, float low, float high)
{
  return ink_mix (low, high, ink_random (id, purpose));
}

/* Uniform in -1..1. */
static inline float
ink_random_signed (guint32 id, guint32 purpose)
{
  return ink_random_range (id, purpose, -1, 1);
}

/* Bell-shaped, with mean 0 and deviation 1. */
static inline float
ink_random_normal (guint32 id, guint32 purpose)
{
  const guint32 own = ink_hash (id, purpose);

  return ink_random_signed (own, 0) + ink_random_signed (own, 1) + ink_random_signed (own, 2);
}
