/* Plans a watercolor: what is painted in which color, and where the paper stays bare. */
#pragma once

#include "styles/ink-style.h"
#include "styles/paint/ink-palette.h"

/* A blank background is painted as a sky of the color @sky; white leaves it bare. */
InkWash *ink_watercolor (const InkFrame *frame, const InkPalette *palette, const InkFillParams *params, InkRgb sky);
