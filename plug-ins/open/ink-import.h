/* Makes an image of a render's passes. */
#pragma once

#include <libgimp/gimp.h>

#include "import/ink-render.h"

/* A floating-point image with a tagged layer for each pass of @render, which has been understood. Each pass's
 * plane is freed as soon as GIMP has it, so that the two never hold everything twice. */
GimpImage *ink_import_image (InkRender *render);
