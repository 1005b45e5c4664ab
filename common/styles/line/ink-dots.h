/* Tone in evenly spaced dots. */
#pragma once

#include "lines/ink-grid.h"
#include "styles/ink-style.h"
#include "styles/line/ink-margins.h"

/* Dots, without their color, that cover as much of the paper as @coverage says. They are @finest pixels across in the
 * light, and grow in the dark by up to @swell. */
InkMarks *ink_dots_draw (const InkFrame *frame, const InkGrid *grid, const InkPlane *coverage, float finest,
                         float swell, const InkMargins *margins);
