/* A view of a mesh, as the passes of a render. */
#pragma once

#include "sources/ink-viewer.h"
#include "sources/mesh/ink-mesh-view.h"

/* The passes in @roles, as far as the mesh has them, with its exact edges. Normals are in view space, and positions in
 * the mesh's own. A @draft has no shadows, no anti-aliasing and no hidden edges. */
InkSource *ink_mesh_view_passes (const InkZBuffer *buffer, const InkMeshParams *params, guint roles, gboolean draft,
                                 const InkJob *job);
