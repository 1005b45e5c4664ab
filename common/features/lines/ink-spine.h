/* The middle lines of a thin shape. */
#pragma once

#include "features/lines/ink-chains.h"

/* The shape is where @cover, 0..1, is above @level; it keeps off the plane's border. The chains are filled ones, but
 * their links have only their places, and for a weight the shape's width in pixels. */
InkChains *ink_spine_find (const InkPlane *cover, float level, float unit);
