/* What every SVG document of ours is made of. Names may hold any text. */
#pragma once

#include "base/ink-math.h"

/* A document of @millimeters whose coordinates run to @box. */
GString *ink_svg_begin (InkVec millimeters, InkVec box, const char *title);
void     ink_svg_end (GString *svg);

/* Starts Inkscape's layer @number, and leaves its tag open for more attributes. */
void ink_svg_begin_layer (GString *svg, int number, const char *name);

void ink_svg_text (GString *svg, const char *text);

/* These append an attribute, after a space. */
void ink_svg_number (GString *svg, const char *attribute, double number);
void ink_svg_color (GString *svg, const char *attribute, InkRgb color);

/* Ends an open path element with the data of @path; see ink-path-data.h. */
void ink_svg_end_path (GString *svg, const GArray *path);

/* For an array of documents. */
void ink_svg_free (gpointer document);
