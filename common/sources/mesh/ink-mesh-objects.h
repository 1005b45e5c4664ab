/* Gives a mesh's faces their IDs, and those their names. */
#pragma once

#include "sources/mesh/ink-mesh.h"

/* A part's ID is 1 more than its number, and the ground's follows the last of those. Where a part has several
 * materials, all but the first get further IDs, which the table calls pieces of that whole. */
void ink_mesh_objects_name (InkMesh *mesh);

/* The mesh's table, with the faces that a cut may leave. */
GArray *ink_mesh_objects_with_cuts (const InkMesh *mesh);
