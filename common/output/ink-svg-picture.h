/* A drawing as an SVG that looks like its raster. */
#pragma once

#include "drawing/ink-drawing.h"

/* Strokes and flats become shapes. Washes, shading, textured paper and a MyPaint brush's dabs, which have none, are
 * embedded as pictures. */
GString *ink_svg_picture (const InkDrawing *drawing, InkVec millimeters, const char *title, const InkJob *job);

/* A document of the picture's size in pixels whose one path holds the center lines of @marks, or NULL if none shows. */
GString *ink_svg_center_lines (const InkDrawing *drawing, const InkMarks *marks);
