/* Turns any ID pass into whole numbers below 2^24, one for each object. */
#pragma once

#include "scene/ink-source.h"

/* Indices stay as they are, flat colors become 0xRRGGBB (free of dither and anti-aliasing), gray levels their level,
 * and hashes such as Cryptomatte's their last 24 bits. */
InkPlane *ink_ids_decode (const InkPlane *plane, InkIdEncoding encoding, const InkJob *job);
