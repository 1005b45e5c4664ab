/* Gives a distance to pixels that show a surface and have none: a depth camera's holes, and the rims that scaling has
 * mixed with the mark of the background. */
#pragma once

#include "base/ink-plane.h"

/* All take one channel of distances, and return a mended copy, or NULL if there is nothing to mend. @doubts is then
 * set to a plane of the share by which each distance may be wrong for that. */

/* Zeros are holes, unless there are so many that they are the background, or @color, which may be NULL, is
 * transparent. */
InkPlane *ink_depth_fill_holes (const InkPlane *values, const InkPlane *color, InkPlane **doubts);

/* The first is for a background of a huge number. The second is for one of zero, and always makes a copy. */
InkPlane *ink_depth_fill_rims (const InkPlane *values, InkPlane **doubts);
InkPlane *ink_depth_fill_rims_on_zero (const InkPlane *values, InkPlane **doubts);
