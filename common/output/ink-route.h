/* The order in which a plotter draws. */
#pragma once

#include "drawing/ink-marks.h"

/* The same lines, ordered and turned for short travel with the pen up from the corner (0, 0). Those that then follow
 * each other within @join become one. They lie within @width by @height. */
InkMarks *ink_route_plan (const InkMarks *lines, float width, float height, float join);
