/* Finds what Inkpass drew in a layer that may have been cropped, extended, retouched or transformed since. */
#pragma once

#include "retouch/ink-bitmap.h"

/* Moves the rectangle of @original to where its pixels lie in @now. Returns FALSE if they are not there as they were:
 * the layer has been scaled, turned or flipped.
 *
 * A layer that has kept its size may also have been painted over entirely. That is assumed if @original is @certain to
 * be what was drawn. */
gboolean ink_align (InkBitmap *original, const InkBitmap *now, gboolean certain);
