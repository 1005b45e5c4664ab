/* What is made of a drawing beside its layers. */
#pragma once

#include "drawing/ink-drawing.h"
#include "settings/ink-param.h"

typedef struct
{
  gboolean paths;
  double   enlarge;
  char    *svg;

  gboolean plotter;
  int      sheet;
  double   sheet_width, sheet_height, sheet_margin, pen_width; /* Millimeters. */
  int      pens;
  gboolean pen_layers, pen_files;
} InkOutputParams;

extern const InkParam ink_output_params[];

/* Fails if @params ask for what cannot be made: an SVG under the name of another format, or a plot without a file. */
gboolean ink_output_check (const InkOutputParams *params, GError **error);

/* The plotter's paper in millimeters. One of the standard sizes is turned to suit a drawing of this @shape. */
InkVec ink_output_sheet (const InkOutputParams *params, InkVec shape);

/* A layer's strokes in the picture's pixels, cut to the picture and the selection. */
InkMarks *ink_output_marks (const InkDrawing *drawing, const InkMarks *marks);
