/* What is made of a drawing beside its layers. */
#pragma once

#include "drawing/ink-drawing.h"
#include "settings/ink-param.h"

typedef struct
{
  gboolean paths, vector_layers;
  double   enlarge;
  char    *svg;

  gboolean plotter;
  int      sheet;
  double   sheet_width, sheet_height, sheet_margin, pen_width; /* Millimeters. */
  int      pens;
  gboolean pen_layers, pen_files, tones;

  /* Only Export has these. */
  double print_width, dpi;
  char  *pen_set; /* For ink_pens_parse(); or NULL. */
} InkOutputParams;

extern const InkParam ink_output_params[], ink_plot_params[];

#define INK_MILLIMETERS_PER_INCH 25.4

static inline gboolean
ink_output_has_paths (const InkOutputParams *params)
{
  return params->paths || params->vector_layers;
}

/* Fails if @params ask for what cannot be made: an SVG under the name of another format, or a plot without a file. */
gboolean ink_output_check (const InkOutputParams *params, GError **error);

/* The plotter's paper in millimeters. One of the standard sizes is turned to suit a drawing of this @shape. */
InkVec ink_output_sheet (const InkOutputParams *params, InkVec shape);

/* A layer's strokes in the picture's pixels, cut to the picture and the selection, and to where its veil lets from
 * @least up to @most show. */
InkMarks *ink_output_veiled_marks (const InkDrawing *drawing, const InkLayer *layer, float least, float most);

static inline InkMarks *
ink_output_marks (const InkDrawing *drawing, const InkLayer *layer)
{
  return ink_output_veiled_marks (drawing, layer, 0.5f, G_MAXFLOAT);
}
