/* How light each place is to be drawn. All planes have one channel and lie on a grid. */
#pragma once

#include "features/ink-patches.h"

/* The render's linear luminance, without its noise. */
InkPlane *ink_tone_luminance (const InkScene *scene, const InkGrid *grid, float unit, const InkJob *job);

/* Luminance as an illustrator reads it, 0..1: each object reaches 1 in its highlight, whatever its color, unless it is
 * nearly black; and the scene's darkest places reach 0. */
InkPlane *ink_tone_balance (const InkScene *scene, const InkPlane *luminance, const InkGrid *grid,
                            const InkPatches *patches, const InkJob *job);
