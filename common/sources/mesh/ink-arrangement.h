/* A mesh with its parts hidden, ghosted, spared from the cut and moved apart, as the settings of a view say. */
#pragma once

#include "sources/mesh/ink-explode.h"
#include "sources/mesh/ink-mesh-view.h"

typedef struct
{
  InkMesh       mesh;   /* Shares all with the one that it was made from, but for positions, bounds and states. */
  InkPartShape *shapes; /* Of the parts where they were; a hidden one has no triangles. Or NULL. */
  InkMove      *moves;  /* Or NULL. */
  guint8        states; /* All that occur. */

  /* Private. */
  float *positions, *bounds;
} InkArrangement;

/* @mesh must outlast it. With @measured it has shapes, unless the mesh is one part or a heap of them. */
InkArrangement *ink_arrangement_new (const InkMesh *mesh, const InkMeshParams *params, gboolean measured,
                                     GError **error);
void            ink_arrangement_free (InkArrangement *arrangement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkArrangement, ink_arrangement_free)
