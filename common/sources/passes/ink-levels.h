/* How finely a pass's numbers were stored. The steps of an 8-bit depth map must not be taken for edges. */
#pragma once

#include "base/ink-plane.h"

typedef struct
{
  float step;     /* 1/255 or 1/65535 for whole-number files, else 0. */
  float relative; /* The step of a floating-point format, as a share of the value. */
  float noise;    /* How far dither or lossy compression moves a value. */
} InkLevels;

/* Judges by the first channel. */
InkLevels ink_levels_measure (const InkPlane *plane);

/* The most that a difference between two values near @value can be wrong by. */
static inline float
ink_levels_doubt (InkLevels levels, float value)
{
  return levels.step + levels.relative * fabsf (value) + 2 * levels.noise;
}

/* GIMP passes an 8- or 16-bit file through the sRGB curve on its way into a linear image. If @plane shows that, gives
 * it the file's numbers back. */
void ink_levels_restore (InkPlane *plane, const InkJob *job);
