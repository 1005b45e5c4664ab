/* The colors that a render's red, green and blue stand for. */
#pragma once

#include "base/ink-linear.h"
#include "base/ink-plane.h"

/* CIE x and y of red, green, blue and white, in OpenEXR's order. All zeros stand for those of sRGB. */
typedef struct
{
  float xy[4][2];
} InkPrimaries;

/* Of a working space with a name such as "ACEScg" or "lin_rec2020_scene"; sRGB's for any other. */
InkPrimaries ink_primaries_called (const char *name);

/* @light, of three or four channels, as linear sRGB and alpha, with white kept white. NULL if it is sRGB already, or if
 * the primaries span no colors. */
InkPlane *ink_primaries_convert (const InkPrimaries *primaries, const InkPlane *light, const InkJob *job);
