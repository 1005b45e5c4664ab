/* Plans a watercolor: what is painted in which color, and where the paper stays bare. */
#pragma once

#include "techniques/fill/ink-fill.h"

/* Takes InkFillParams. Without a color pass it paints nothing. */
extern const InkTechnique ink_technique_wash;

/* Its two steps, for a @palette of another technique's making. */
InkWash *ink_watercolor (const InkFrame *frame, const InkPalette *palette, const InkFillParams *params);
void     ink_watercolor_ink (const InkFrame *frame, gconstpointer wash, InkDrawing *drawing);
