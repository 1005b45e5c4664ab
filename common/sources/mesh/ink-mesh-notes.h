/* The notes of one view of an arrangement. */
#pragma once

#include "sources/mesh/ink-arrangement.h"

/* Adds the parts that there are, which holds for all views. */
void ink_mesh_notes_add_parts (GArray *notes, const InkArrangement *arrangement);

/* Adds the ghosts and the trails, as far as nothing in @solids hides them. */
void ink_mesh_notes_add_lines (GArray *notes, const InkArrangement *arrangement, const InkZBuffer *solids,
                               const InkJob *job);
