/* Moves pixels between GIMP and plain memory. Like all that talks to GIMP, for the main thread only.
 *
 * The usual formats travel as they are stored and are converted here, on all threads. Babl would first time its many
 * ways from one format to another, in each new process, and that can take longer than a whole drawing. */
#pragma once

#include <libgimp/gimp.h>

#include "retouch/ink-bitmap.h"

/* A job on as many threads as GIMP may use. */
InkJob ink_pixels_job (void);

/* A copy of a drawable's pixels. */
typedef struct _InkPixels InkPixels;

/* With @exact, the layer is known to have been given a file's numbers as linear values. */
InkPixels *ink_pixels_read (GimpDrawable *drawable, gboolean exact);
void       ink_pixels_free (InkPixels *pixels);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkPixels, ink_pixels_free)

/* A reference to the numbers as they are stored, in 1 or 4 channels; and whether they are linear, and sRGB's. */
InkPlane *ink_pixels_stored (const InkPixels *pixels, gboolean *linear, gboolean *srgb);

/* Frees @taken and returns its pixels as sRGB and straight alpha, all within 0..1. */
InkPlane *ink_pixels_to_color (InkPixels *taken);

/* The numbers of the file that the layer came from, as nearly as GIMP has kept them: one channel if it is gray, else
 * three, and NaN where it is transparent. Only one row in @row_step is taken. */
InkPlane *ink_pixels_as_data (const InkPixels *pixels, int row_step);

/* One channel, or NULL if nothing is selected. */
InkPlane *ink_pixels_read_selection (GimpImage *image);

/* The drawable's buffer, for one pass over it from the top. */
GeglBuffer *ink_pixels_open_buffer (GimpDrawable *drawable);

/* A transparent layer that covers @image, or @rect; not yet inserted. */
GimpLayer *ink_pixels_new_layer (GimpImage *image, const char *name);
GimpLayer *ink_pixels_new_layer_at (GimpImage *image, const char *name, InkRect rect);

/* Gives such a layer the @rows from @top on, as sRGB bytes with straight alpha. @top is a multiple of the tile size. */
void ink_pixels_write_rows (GimpLayer *layer, int top, int rows, const guint8 *rgba);

/* Where the drawable lies in its image. */
InkRect ink_pixels_rect (GimpDrawable *drawable);

/* Rounds @colors as writing them to @layer and reading them again would. */
void ink_pixels_round_like (GimpLayer *layer, InkBitmap *colors);

/* Writes those of @colors that have a share in @where, and leaves the other pixels alone. Both cover the layer. */
void ink_pixels_write_where (GimpLayer *layer, const InkBitmap *colors, const InkBitmap *where);

/* Multiplies @mask by @kept, which covers it or is NULL. Outside @known, it is taken to be white before that. */
void ink_pixels_darken_mask (GimpLayerMask *mask, const InkBitmap *kept, InkRect known);

/* Lets Undo take back what is now written to the selected part of @drawable. */
void ink_pixels_save_for_undo (GimpDrawable *drawable);
