/* The picture that a layer of color stands for. */
#pragma once

#include "image/ink-pixels.h"
#include "sources/ink-source.h"

/* sRGB and straight alpha, after the layer's filters and mask, and exposed if it holds a renderer's light. @stored are
 * its own pixels, and are freed. @tag is the layer's if it has one, else NULL. @depth may be NULL. */
InkPlane *ink_color_layer_read (GimpDrawable *drawable, InkPixels *stored, const InkTag *tag, const InkPlane *depth);
