/* Takes the stair steps out of traced chains. */
#pragma once

#include "features/lines/ink-chains.h"

/* Finds corners, smooths between them by @sigma pixels without shrinking curves, and spaces the links evenly. */
void ink_smooth_chains (InkChains *chains, float sigma, const InkJob *job);

/* The same for exact lines, whose corners are known to the pixel. It rounds the polygons that stand for curves. */
void ink_smooth_facets (InkChains *chains, const InkPlane *normals, float sigma, const InkJob *job);
