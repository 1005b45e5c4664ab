/* A drawing's lines as GIMP paths. */
#pragma once

#include <libgimp/gimp.h>

#include "output/ink-output.h"

/* If @params ask for that, adds a path for each layer of marks, and a vector layer in the stead of that one of @parts.
 * A path takes the place, the name, the marks and the vector layers of the one that was made for @group before; unless
 * the user has edited that, or only a selection is redrawn. */
void ink_paths_add (GimpItem *group, const GArray *parts, const InkDrawing *drawing, const InkOutputParams *params);
