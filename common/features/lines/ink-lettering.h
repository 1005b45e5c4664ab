/* Thin, crisp shapes in the paint, such as letters, panel gaps and lashes. Each is filled by strokes along its spine.
 */
#pragma once

#include "features/lines/ink-crests.h"

/* @lightness has a byte for each of the scene's pixels, and @mean is its blur on the grid, 0..1. The fields of @borders
 * and of soft @bands are cleared around what is found, so that it is drawn once. */
void ink_lettering_find (const InkLineSearch *search, const guint8 *lightness, const InkPlane *mean, InkPlane *borders,
                         InkPlane *bands);
