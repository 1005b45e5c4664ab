/* Colors a picture in with pencils: patches of quick strokes, back and forth, in several layers. */
#pragma once

#include "drawing/ink-marks.h"
#include "styles/ink-style.h"
#include "styles/paint/ink-palette.h"

/* @angle is in degrees, counterclockwise from level; @spacing is between strokes, in units. */
InkMarks *ink_scribble (const InkFrame *frame, const InkPalette *palette, const InkFillParams *params, float angle,
                        float spacing);
