/* GIMP 3.2's layers that stroke a path. Their procedures are called by name, so one build serves GIMP 3.0 too. */
#pragma once

#include <libgimp/gimp.h>

#include "drawing/ink-marks.h"

gboolean ink_vector_layers_exist (void);

/* Strokes @path in the mean width and color of @marks, above @drawn and in its stead. If that is hidden, so is this. */
void ink_vector_layers_add (GimpPath *path, const InkMarks *marks, GimpLayer *drawn);

/* Whether a layer of @path has a mask or filters, which no like layer would have. */
gboolean ink_vector_layers_are_worked_on (GimpPath *path);

/* Removes each layer of @old, and puts a like one of @path, unless that is NULL, in its place. Returns whether there
 * was one. */
gboolean ink_vector_layers_move (GimpPath *old, GimpPath *path);
