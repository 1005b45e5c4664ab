/* A drawing as an SVG for a pen plotter: center lines in millimeters, a layer for each pen. */
#pragma once

#include "output/ink-output.h"

/* Returns an array of GString: the document with all pens, and then one for each if @params asks for that. */
GPtrArray *ink_svg_plot (const InkDrawing *drawing, const InkOutputParams *params, InkVec shape, const char *title,
                         GError **error);
