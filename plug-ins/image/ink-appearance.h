/* A layer as the user sees it: after its filters, and through its mask. */
#pragma once

#include "image/ink-pixels.h"

/* Whether any filter of it is switched on; and its mask, if that is. */
gboolean       ink_appearance_has_filters (GimpDrawable *drawable);
GimpLayerMask *ink_appearance_mask (GimpDrawable *drawable);

/* Its pixels with those filters applied. */
InkPixels *ink_appearance_read_filtered (GimpDrawable *drawable);

/* Multiplies the alpha of @color, which has the layer's size, by that mask if there is one. */
void ink_appearance_apply_mask (GimpDrawable *drawable, InkPlane *color);
