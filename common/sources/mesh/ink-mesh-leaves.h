/* Finds a mesh's leaves in one view. */
#pragma once

#include "scene/ink-leaves.h"
#include "sources/mesh/ink-zbuffer.h"

/* InkLeaf, or NULL if it has none. */
GArray *ink_mesh_leaves (const InkZBuffer *buffer);
