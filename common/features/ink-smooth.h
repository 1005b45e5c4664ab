/* Takes the stair steps out of traced chains. */
#pragma once

#include "features/ink-chains.h"

/* Finds corners, smooths between them by @sigma pixels without shrinking curves, and spaces the links evenly. */
void ink_smooth_chains (InkChains *chains, float sigma, const InkJob *job);
