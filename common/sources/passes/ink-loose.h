/* Reads a pass from a picture file of its own: PNG, TIFF, JPEG, TGA or BMP. */
#pragma once

#include "sources/passes/ink-found.h"

/* Whether it is of those formats, and of a kind that is read here. */
gboolean ink_loose_is_known (const char *path);

/* Such a file, recognized. */
InkFound *ink_loose_read (const char *path, GError **error);

/* Takes over the plane of a picture, and makes a recognized pass of it. One that is gray and opaque keeps one channel.
 */
InkFound *ink_loose_take (const char *path, InkPlane *plane);
