/* Finds a mesh's leaves in one view. */
#pragma once

#include "mesh/ink-zbuffer.h"
#include "scene/ink-leaves.h"

/* InkLeaf, or NULL if it has none. */
GArray *ink_mesh_leaves (const InkZBuffer *buffer);
