/* What a run makes beside its layers: an SVG file and an enlarged copy. */
#pragma once

#include <libgimp/gimp.h>

#include "output/ink-output.h"

/* In millimeters. */
InkVec ink_outputs_print_size (GimpImage *image);

/* Does all that can fail, and so comes before the image is touched: checks the copy's size and GIMP's version, and
 * writes the SVG. Its
 * @title is not to be the image's name, which may be that of a scan. */
gboolean ink_outputs_prepare (GimpImage *image, const InkDrawing *drawing, const InkOutputParams *params,
                              const char *title, const InkJob *job, GError **error);

/* A new image that prints as large as @image, with the drawing in a group called @name, which is returned. */
GimpLayer *ink_outputs_enlarge (GimpImage *image, const InkDrawing *drawing, const InkOutputParams *params,
                                const char *name, const InkJob *job);
