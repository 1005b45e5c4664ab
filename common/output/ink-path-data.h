/* Strokes as SVG path data. Numbers ignore the locale. */
#pragma once

#include "drawing/ink-marks.h"

/* Appends a number, to a thousandth. */
void ink_path_number (GString *text, double number);

/* These append one subpath, which stays within @tolerance of the stroke. The first two give its center line, in
 * straight pieces or in curves; there a dot is a very short line. */
void ink_path_polyline (GString *text, const InkPoint *points, guint count, float tolerance);
void ink_path_curves (GString *text, const InkPoint *points, guint count, gboolean closed, float tolerance);

/* The border of the ink, to be filled by the nonzero rule. */
void ink_path_border (GString *text, const InkPoint *points, guint count, float tolerance);
