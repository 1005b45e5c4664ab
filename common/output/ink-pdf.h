/* A drawing as a PDF of one page. */
#pragma once

#include "drawing/ink-drawing.h"

/* What has no shapes is embedded as pictures, rendered at @zoom; see ink-vectors.h. Grain becomes an even tone. */
GBytes *ink_pdf_write (const InkDrawing *drawing, InkVec millimeters, float zoom, const char *title, const InkJob *job,
                       GError **error);
