/* Works out what the numbers in a depth pass mean, from a survey of them. */
#pragma once

#include "base/ink-srgb.h"
#include "scene/ink-depth.h"
#include "sources/ink-source.h"
#include "sources/passes/ink-levels.h"

typedef struct
{
  InkLevels levels;
  float     low, high; /* The extremes, without the marks of empty pixels. */
  gboolean  marked;    /* Some pixels hold a huge number, the mark of a renderer's own distances. */
  gboolean  scaled;    /* The numbers lie outside 0..1, or are marked. */
  gboolean  walled;    /* Its background is marked in another way, so that a wall at its far end is a surface too. */
  float     empty[2];  /* Values up to the first, and from the second on, are background. */

  InkDepthEncoding encoding;
  InkNear          near;
  float            offset; /* Added to the straightened value to give distance, or inverse distance. */
  float            focal;  /* Of a radial encoding, in pixels; else 0. */
} InkDepthMeaning;

/* Fills in the rest of @meaning, whose levels and extremes are set, obeying what @tag says. */
void ink_depth_guess (InkDepthMeaning *meaning, const InkPlane *values, InkTag tag, const InkPlane *color);

static inline gboolean
ink_depth_is_empty (const InkDepthMeaning *meaning, float value)
{
  return ink_depth_is_mark (value) | (value <= meaning->empty[0]) | (value >= meaning->empty[1]);
}

/* Undoes the file's curve. The result is linear in distance, or for inverse encodings in nearness. */
static inline float
ink_depth_straighten (const InkDepthMeaning *meaning, float value)
{
  const gboolean white = meaning->near == INK_NEAR_WHITE;
  const float    low = meaning->scaled ? meaning->low : 0, high = meaning->scaled ? meaning->high : 1;

  switch (meaning->encoding)
    {
    case INK_DEPTH_PLANAR:
    case INK_DEPTH_RADIAL:
      return white ? meaning->high + meaning->low - value : value;
    case INK_DEPTH_NORMALIZED:
      return (white ? high - value : value - low) / (high - low);
    case INK_DEPTH_SRGB:
      value = ink_srgb_decode ((value - low) / (high - low));
      return white ? 1 - value : value;
    case INK_DEPTH_MIST:
      return sqrtf (ink_max ((white ? high - value : value - low) / (high - low), 0));
    default:
      return (white ? value - low : high - value) / (high - low);
    }
}

/* Nearness from a straightened value, at a squared distance @radius2 in pixels from the picture's center. */
static inline float
ink_depth_nearness (const InkDepthMeaning *meaning, float straight, float radius2)
{
  const float sum = ink_max (straight + meaning->offset, 1e-12f);

  if (ink_depth_is_inverse (meaning->encoding))
    return sum;
  return (meaning->focal > 0 ? sqrtf (1 + radius2 / ink_square (meaning->focal)) : 1) / sum;
}
