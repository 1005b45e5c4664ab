/* What assimp does not do for the text formats: it takes a cut-off file for a whole one, and rounds coordinates to
 * seven digits, which ruins a model that stands far from the origin. */
#pragma once

#include "base/ink-linear.h"

/* @extension is in lower case. Whether @file is an OBJ, STL or PLY that plainly ends too soon. */
gboolean ink_mesh_text_is_cut (GBytes *file, const char *extension);

/* @file with @shift taken from every vertex, or NULL if it is neither text nor a PLY of doubles, or a vertex
 * is not three plain numbers. */
GBytes *ink_mesh_text_shift (GBytes *file, const char *extension, InkVec3 shift);
