/* A mesh as its settings show it: arranged, in one view or several, as passes with their notes. */
#pragma once

#include "sources/mesh/ink-mesh-passes.h"

/* @roles are as for ink_mesh_view_passes(). @mesh is posed already. */
InkSource *ink_mesh_figure (const InkMesh *mesh, const InkMeshParams *params, guint roles, const InkJob *job,
                            GError **error);

/* All passes of a still picture of @mesh at its moment in @params. */
InkSource *ink_mesh_view_still (const InkMesh *mesh, const InkMeshParams *params, const InkJob *job, GError **error);

/* Gives a small scene of color over white, IDs, exact edges and notes. */
extern const InkViewer ink_mesh_draft_viewer;
