/* An image's visible drawings as one drawing in memory, with all that the user has done to them and put over them. */
#pragma once

#include <libgimp/gimp.h>

#include "drawing/ink-drawing.h"

/* Sets @remark to what the user is to know of the layers that are kept as pixels, or to NULL. Fails if no drawing is
 * visible. */
InkDrawing *ink_page_gather (GimpImage *image, char **remark, GError **error);
