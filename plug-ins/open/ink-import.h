/* Makes an image of a render's passes. */
#pragma once

#include <libgimp/gimp.h>

#include "sources/passes/ink-render.h"

/* A floating-point image with a tagged layer for each pass of @render, which has been understood. Each pass's
 * plane is freed as soon as GIMP has it, so that the two never hold everything twice. */
GimpImage *ink_import_image (InkRender *render);

/* The same of passes that Inkpass has made itself. */
GimpImage *ink_import_source (const InkSource *source);

/* What a procedure that opens an image returns. With neither @image nor @error, it was canceled. */
GimpValueArray *ink_import_return (GimpProcedure *procedure, GimpImage *image, GError *error);
