/* Strokes as paths, and paths as SVG path data. Numbers ignore the locale. */
#pragma once

#include "drawing/ink-marks.h"

/* Appends a number, to a thousandth. */
void ink_path_number (GString *text, double number);

/* A path is a GArray of these. The commands are SVG's M, L, C and Z, and a space for a curve's second and third point.
 */
typedef struct
{
  char   command;
  InkVec at;
} InkPathStep;

GArray *ink_path_new (void);
void    ink_path_write (GString *text, const GArray *path);

/* Appends the rectangle from 0, 0 to @size. */
void ink_path_frame (GArray *path, InkVec size);

/* These append one subpath, which stays within @tolerance of the stroke. The first two give its center line, in
 * straight pieces or in curves; there a dot is a very short line. */
void ink_path_polyline (GArray *path, const InkPoint *points, guint count, float tolerance);
void ink_path_curves (GArray *path, const InkPoint *points, guint count, gboolean closed, float tolerance);

/* The border of the ink, to be filled by the nonzero rule. */
void ink_path_border (GArray *path, const InkPoint *points, guint count, float tolerance);
