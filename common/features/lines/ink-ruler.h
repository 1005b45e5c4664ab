/* Draws with a ruler and a French curve what was traced with a jitter: sills, rails, wires and the bars of a window. */
#pragma once

#include "features/lines/ink-chains.h"

/* Straight stretches that carry each other on, in whatever chains, come to lie on one line. Forms keep their own
 * course. It moves the links of @chains, and returns what is then to be drawn. */
InkChains *ink_ruler_apply (InkChains *chains, const InkScene *scene, float unit, const InkJob *job);
