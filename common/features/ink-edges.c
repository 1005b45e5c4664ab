#include "features/ink-edges.h"

#include "base/ink-memory.h"

InkEdges *
ink_edges_new (int width, int height)
{
  InkEdges   *edges  = g_new (InkEdges, 1);
  const gsize pixels = (gsize) width * height;

  *edges = (InkEdges) { width,
                        height,
                        { ink_alloc_large (pixels, sizeof (InkCrack)), ink_alloc_large (pixels, sizeof (InkCrack)) } };
  return edges;
}

InkEdges *
ink_edges_copy (const InkEdges *edges)
{
  InkEdges *copy = g_memdup2 (edges, sizeof *edges);

  for (int axis = 0; axis < 2; axis++)
    copy->cracks[axis] = ink_copy_large (edges->cracks[axis], sizeof (InkCrack) * edges->width * edges->height);
  return copy;
}

void
ink_edges_free (InkEdges *edges)
{
  if (! edges)
    return;
  g_free (edges->cracks[0]);
  g_free (edges->cracks[1]);
  g_free (edges);
}
