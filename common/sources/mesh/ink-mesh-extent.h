/* The room that several meshes take together, so that all can be seen through one camera. */
#pragma once

#include "sources/mesh/ink-mesh.h"

/* The directions are those from the middle of a cube of this many cells on a side to all of its cells. */
#define INK_EXTENT_SIDE 5
#define INK_EXTENT_WAYS (INK_EXTENT_SIDE * INK_EXTENT_SIDE * INK_EXTENT_SIDE)

/* Starts as zeros. */
typedef struct
{
  int     meshes;
  InkVec3 farthest[INK_EXTENT_WAYS]; /* The vertex that reaches farthest in each direction, in the files' units. */
} InkMeshExtent;

void ink_mesh_extent_add (InkMeshExtent *extent, const InkMesh *mesh);

/* Gives @mesh the origin, the size and the bounds of @extent, which holds at least one mesh. */
void ink_mesh_extent_impose (const InkMeshExtent *extent, InkMesh *mesh);
