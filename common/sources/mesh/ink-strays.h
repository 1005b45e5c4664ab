/* Scans and exports often have a speck far from the model, which would decide its framing and its precision. */
#pragma once

#include "sources/mesh/ink-mesh.h"

/* Drops the triangles of specks from a mesh whose vertices lie at @points. */
void ink_strays_drop (InkMesh *mesh, const InkVec3 *points);
