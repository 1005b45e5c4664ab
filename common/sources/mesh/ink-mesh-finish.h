/* Makes a surface of loose triangles. */
#pragma once

#include "sources/mesh/ink-mesh.h"

/* Welds each part, drops triangles that have no area or come twice, and works out edges, pieces, missing normals and
 * IDs. A mesh of one part gets its pieces as parts. */
void ink_mesh_finish (InkMesh *mesh, const InkJob *job);
