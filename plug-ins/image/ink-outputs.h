/* What a run makes beside its layers: an SVG file, paths and an enlarged copy. */
#pragma once

#include <libgimp/gimp.h>

#include "output/ink-output.h"

/* Does all that can fail, and so comes before the image is touched: checks the copy's size and writes the SVG. */
gboolean ink_outputs_prepare (GimpImage *image, const InkDrawing *drawing, const InkOutputParams *params,
                              const InkJob *job, GError **error);

/* Removes the paths that were made for @group before, and adds one for each layer of marks. */
void ink_outputs_add_paths (GimpImage *image, const InkDrawing *drawing, GimpItem *group);

/* A new image that prints as large as @image, with the drawing in a group called @name, which is returned. */
GimpLayer *ink_outputs_enlarge (GimpImage *image, const InkDrawing *drawing, const InkOutputParams *params,
                                const char *name, const InkJob *job);
