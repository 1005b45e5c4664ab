/* A plot as an SVG in millimeters, with a layer for each pen. */
#pragma once

#include "output/ink-plot.h"

/* Returns an array of GString: the document with all pens, and then, if asked, one for @each. */
GPtrArray *ink_svg_plot (const InkPlot *plot, gboolean each, const char *title);
