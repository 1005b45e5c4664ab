/* Layers as GIMP shows them, with their masks, modes and filters. A list of layers is a GPtrArray from the bottom up.
 */
#pragma once

#include <libgimp/gimp.h>

#include "drawing/ink-drawing.h"

/* The visible children of @group, or for NULL the image's. */
GPtrArray *ink_flatten_visible (GimpImage *image, GimpItem *group);

/* Those of @layers together, the size of the image. NULL for none. */
GdkPixbuf *ink_flatten (GimpImage *image, const GPtrArray *layers);

/* Whether it mixes with what lies under it as paint does. */
gboolean ink_flatten_is_normal (GimpItem *layer);

/* How much of each of the image's pixels the layer's mask lets show, or NULL if it has none at work. */
InkPlane *ink_flatten_mask (GimpLayer *layer);
