/* Tone in evenly spaced dots. */
#pragma once

#include "features/ink-grid.h"
#include "features/ink-margins.h"
#include "techniques/ink-technique.h"

/* Dots, without their color, that cover as much of the paper as @coverage says. They are @finest pixels across in the
 * light, and grow in the dark by up to @swell. */
InkMarks *ink_dots_draw (const InkFrame *frame, const InkGrid *grid, const InkPlane *coverage, float finest,
                         float swell, const InkMargins *margins);
