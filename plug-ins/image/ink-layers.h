/* Makes the layers of a drawing and writes their pixels, so that they look the same in any precision and profile. */
#pragma once

#include "image/ink-pixels.h"
#include "retouch/ink-bitmap.h"

/* Makes the layer or group mix with what lies under it as the preview shows it. */
void ink_layers_set_mixing (GimpLayer *layer);

/* A transparent layer that covers @image, or @rect; not yet inserted. */
GimpLayer *ink_layers_new (GimpImage *image, const char *name);
GimpLayer *ink_layers_new_at (GimpImage *image, const char *name, InkRect rect);

/* Whether the image's layers hold more than eight bits. */
gboolean ink_layers_are_deep (GimpImage *image);

/* Gives such a layer the @rows from @top on, as sRGB bytes with straight alpha. @top is a multiple of the tile size.
 * @rest is as from ink_raster_layer_deep(), or NULL. */
void ink_layers_write_rows (GimpLayer *layer, int top, int rows, const guint8 *rgba, const guint8 *rest);

/* What such a layer holds now, as it would be written. */
InkBitmap *ink_layers_read (GimpLayer *layer);

/* Rounds @colors as writing them to @layer and reading them again would. */
void ink_layers_round_like (GimpLayer *layer, InkBitmap *colors);

/* Writes those of @colors that have a share in @where, and leaves the other pixels alone. All cover the layer, but
 * @rest may be NULL. */
void ink_layers_write_where (GimpLayer *layer, const InkBitmap *colors, const InkBitmap *rest, const InkBitmap *where);

/* Multiplies @mask by @kept, which covers it or is NULL. Outside @known, it is taken to be white before that. */
void ink_layers_darken_mask (GimpLayerMask *mask, const InkBitmap *kept, InkRect known);

/* Lets Undo take back what is now written to the selected part of @drawable. */
void ink_layers_save_for_undo (GimpDrawable *drawable);
