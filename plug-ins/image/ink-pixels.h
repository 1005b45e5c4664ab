/* Moves pixels between GIMP and plain memory. Like all that talks to GIMP, for the main thread only. */
#pragma once

#include <libgimp/gimp.h>

#include "base/ink-plane.h"

/* A job on as many threads as GIMP may use. */
InkJob ink_pixels_job (void);

/* sRGB and straight alpha, all within 0..1. */
InkPlane *ink_pixels_read_color (GimpDrawable *drawable);

/* The numbers of the file that the layer came from, as nearly as GIMP has kept them: one channel if it is gray, else
 * three, and NaN where it is transparent. With @exact, the layer is known to hold them as linear values. */
InkPlane *ink_pixels_read_data (GimpDrawable *drawable, gboolean exact);

/* One channel, or NULL if nothing is selected. */
InkPlane *ink_pixels_read_selection (GimpImage *image);

/* A layer the size of @image, not yet inserted, from sRGB bytes with straight alpha. */
GimpLayer *ink_pixels_new_layer (GimpImage *image, const char *name, const guint8 *rgba);
