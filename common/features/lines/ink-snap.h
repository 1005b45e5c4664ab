/* Estimated depth knows that there is an edge, and the color knows where. */
#pragma once

#include "features/lines/ink-chains.h"

/* Moves each of the @chains that were found in soft depth onto the color's edge beside it, or else evens it out. */
void ink_snap_to_color (InkChains *chains, const InkScene *scene, const InkJob *job);
