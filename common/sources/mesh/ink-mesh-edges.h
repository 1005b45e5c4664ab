/* A mesh's borders, silhouettes and creases in one view, and which stretches of them are hidden. */
#pragma once

#include "sources/mesh/ink-zbuffer.h"

/* InkExactPoint. Hidden stretches are left out unless @hidden is set. */
GArray *ink_mesh_edges_trace (const InkZBuffer *buffer, gboolean hidden, const InkJob *job);

/* Gives a pixel, all along it, to what is so thin that it falls between them. */
void ink_mesh_edges_keep_wires (InkZBuffer *buffer, const InkJob *job);
