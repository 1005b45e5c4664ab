/* A drawing as a pen plotter draws it: center lines on a sheet, in millimeters, pen by pen and in their order. */
#pragma once

#include "output/ink-output.h"
#include "output/ink-pens.h"

typedef struct
{
  const char *label; /* Not yet translated. */
  int         pen;
  InkMarks   *lines;
  float       drawn, travel; /* The length of its way on the paper, and above it from the sheet's corner on. */
} InkPlotPass;

typedef struct
{
  InkVec  sheet;
  GArray *passes; /* InkPlotPass. Each of the user's own pens has one, even with no lines. */
  InkPens pens;
} InkPlot;

/* The drawing has the proportions of @shape. It fills the sheet within its margins, unless @params have a width for it.
 */
InkPlot *ink_plot_new (const InkDrawing *drawing, const InkOutputParams *params, InkVec shape, const InkJob *job,
                       GError **error);
void     ink_plot_free (InkPlot *plot);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkPlot, ink_plot_free)

/* The size of the picture of a @sheet. */
InkRect ink_plot_picture_size (InkVec sheet);

/* The plotted sheet; if asked, with the pens' @travel in faint lines. */
InkDrawing *ink_plot_picture (const InkPlot *plot, gboolean travel);
