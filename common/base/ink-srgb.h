/* The sRGB curve. */
#pragma once

#include "base/ink-math.h"

static inline float
ink_srgb_encode (float linear)
{
  return linear <= 0.0031308f ? 12.92f * linear : 1.055f * powf (linear, 1 / 2.4f) - 0.055f;
}

static inline float
ink_srgb_decode (float encoded)
{
  return encoded <= 0.04045f ? encoded / 12.92f : powf ((encoded + 0.055f) / 1.055f, 2.4f);
}

#define INK_SRGB_STEPS 4096

/* The curve over the square root of its argument, where it is nearly straight. */
const float *ink_srgb_table (void);

/* ink_srgb_encode() of a value held to 0..1, to within a tenth of a 16-bit step, and several times as fast. */
static inline float
ink_srgb_look_up (const float *table, float linear)
{
  const float place = sqrtf (ink_saturate (linear)) * INK_SRGB_STEPS;
  const int   index = (int) place;

  return ink_mix (table[index], table[index + 1], place - index);
}

/* Holds @count pixels to 0..1, in place, and if they are @linear does the same to their colors. */
void ink_srgb_finish_pixels (float *rgba, int count, gboolean linear);

/* Near enough to sRGB's curve undone, and much faster. For a float or an InkFour. */
#define INK_ROUGHLY_LINEAR(value) ((value) * (0.0125f + (value) * (0.6822f + 0.3053f * (value))))
