/* The curves of one coat: silhouettes, the folds that are nearly such, and the rims of cuts. */
#pragma once

#include "styles/stipple/ink-sight.h"
#include "styles/stipple/ink-stipple.h"

/* Center lines for the pen. */
InkMarks *ink_stipple_curves (const InkFrame *frame, const InkSight *sight, int coat);
