/* Turns any ID pass into whole numbers below 2^24, one for each object. */
#pragma once

#include "sources/ink-source.h"

/* Of a hash, so many bits fit a float as a whole number. */
#define INK_ID_BITS 0xffffff

/* Indices stay as they are, flat colors become 0xRRGGBB (free of dither and anti-aliasing), gray levels their level,
 * and hashes such as Cryptomatte's their last 24 bits. */
InkPlane *ink_ids_decode (const InkPlane *plane, InkIdEncoding encoding, const InkJob *job);

/* Whether it holds nothing but zeros, as Blender's does until objects are given indices. */
gboolean ink_ids_are_blank (const InkPlane *plane);

/* Whether its first channel holds more than one value beside zero. */
gboolean ink_ids_are_several (const InkPlane *plane);
