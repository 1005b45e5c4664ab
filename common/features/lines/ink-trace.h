/* Links edges into long, smooth lines with sub-pixel positions, about one point a pixel. */
#pragma once

#include "features/lines/ink-chains.h"

/* @smoothing is the deviation in pixels with which stair steps are evened out. Corners are kept. */
InkChains *ink_chains_trace (const InkEdges *edges, const InkScene *scene, float smoothing, const InkJob *job);
