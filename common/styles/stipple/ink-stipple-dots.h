/* The dots of one coat. */
#pragma once

#include "styles/stipple/ink-sight.h"
#include "styles/stipple/ink-stipple.h"

/* In their final places and sizes, without their color. A dot's identity is that of its place in the volume. */
InkMarks *ink_stipple_dots (const InkFrame *frame, const InkSight *sight, int coat);
