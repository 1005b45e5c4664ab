/* Writes a drawing's SVG files. */
#pragma once

#include "output/ink-output.h"

/* Writes to @params->svg. @millimeters is the picture's size in print. On failure, all files are as they were. */
gboolean ink_svg_write (const InkDrawing *drawing, const InkOutputParams *params, InkVec millimeters, const char *title,
                        const InkJob *job, GError **error);
