/* A drawing as an SVG that looks like its raster. */
#pragma once

#include "drawing/ink-drawing.h"

/* What has no shapes is embedded as pictures, rendered at @zoom. See ink-vectors.h. */
GString *ink_svg_picture (const InkDrawing *drawing, InkVec millimeters, float zoom, const char *title,
                          const InkJob *job);

/* A document of the picture's size in pixels whose one path holds the center lines of a layer of marks, or NULL if none
 * shows. */
GString *ink_svg_center_lines (const InkDrawing *drawing, const InkLayer *layer);
