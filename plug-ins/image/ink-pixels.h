/* Reads pixels from GIMP into plain memory. Like all that talks to GIMP, for the main thread only.
 *
 * The usual formats travel as they are stored and are converted here, on all threads. Babl would first time its many
 * ways from one format to another, in each new process, and that can take longer than a whole drawing. */
#pragma once

#include <libgimp/gimp.h>

#include "base/ink-plane.h"

/* A job on as many threads as GIMP may use. */
InkJob ink_pixels_job (void);

/* A copy of a drawable's pixels. */
typedef struct _InkPixels InkPixels;

/* With @exact, the layer is known to have been given a file's numbers as linear values. */
InkPixels *ink_pixels_read (GimpDrawable *drawable, gboolean exact);
void       ink_pixels_free (InkPixels *pixels);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkPixels, ink_pixels_free)

/* Of such an exact layer whose use is known, with less copying. The second is as ink_pixels_as_data(), and for
 * @first_only may leave out all but one channel. */
InkPixels *ink_pixels_read_picture (GimpDrawable *drawable);
InkPlane  *ink_pixels_read_data (GimpDrawable *drawable, gboolean first_only);

typedef struct
{
  gboolean linear, srgb, floating;
} InkPixelsKind;

InkPixelsKind ink_pixels_kind (const InkPixels *pixels);

/* A reference to the numbers as they are stored, in 1 or 4 channels. */
InkPlane *ink_pixels_stored (const InkPixels *pixels);

/* These free @taken and return its pixels with their alpha: as sRGB within 0..1, or as linear sRGB without bounds. */
InkPlane *ink_pixels_to_color (InkPixels *taken);
InkPlane *ink_pixels_to_light (InkPixels *taken);

/* The numbers of the file that the layer came from, as nearly as GIMP has kept them: one channel if it is gray, else
 * three, and NaN where it is transparent. Only one row in @row_step is taken. */
InkPlane *ink_pixels_as_data (const InkPixels *pixels, int row_step);

/* One channel, or NULL if nothing is selected. */
InkPlane *ink_pixels_read_selection (GimpImage *image);

/* The drawable's buffer, for one pass over it from the top. */
GeglBuffer *ink_pixels_open_buffer (GimpDrawable *drawable);

/* Where the drawable lies in its image. */
InkRect ink_pixels_rect (GimpDrawable *drawable);
