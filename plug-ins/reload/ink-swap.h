/* Puts a new render's passes in place of an image's, and scales the image if they have another size. */
#pragma once

#include <libgimp/gimp.h>

#include "sources/passes/ink-transform.h"

/* How the old render lies in the image, and what the new one makes of that. */
typedef struct
{
  InkTransform old;    /* From the old render's own pixels to the image's. */
  InkRect      render; /* The size of the new. */
  float        factor; /* By which all in the image is scaled. */
  InkRect      canvas; /* Its size afterward. */
} InkFit;

/* @depth is the old depth layer, or NULL; then the old render, of the size @old, lies at the image's corner. */
InkFit ink_fit_find (GimpImage *image, GimpDrawable *depth, InkRect old, InkRect render);

gboolean ink_fit_resizes (const InkFit *fit, GimpImage *image);
void     ink_fit_resize (const InkFit *fit, GimpImage *image);

/* A plane that covered the image before, as it covers it afterward. */
InkPlane *ink_fit_plane (const InkFit *fit, const InkPlane *plane, const InkJob *job);

/* For an image that has been resized. @fresh is an image of the new passes. @used are the layers that drawings take as
 * passes, with the role that each serves; those that Inkpass did not open stay, but serve no more.
 *
 * Returns the new layer for each old one that has been replaced, and NULL for one that serves no more. */
GHashTable *ink_swap_passes (GimpImage *image, GimpImage *fresh, const InkFit *fit, GHashTable *used);

/* For each layer of @image, the same in its @duplicate. */
GHashTable *ink_swap_twins (GimpImage *image, GimpImage *duplicate);
