/* A drawing's lines as GIMP paths. */
#pragma once

#include <libgimp/gimp.h>

#include "drawing/ink-drawing.h"

/* Adds a path for each layer of marks. It takes the place, the name and the marks of the one that was made for @group
 * before; unless the user has edited that, or only a selection is redrawn. */
void ink_paths_add (GimpItem *group, const InkDrawing *drawing);
