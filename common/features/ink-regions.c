#include "features/ink-regions.h"
#include "features/lines/ink-edge-finder.h"

static void
flood (InkPlane *regions, const InkEdges *edges, const float *nearness, guint32 start, GArray *stack)
{
  const guint32 width = edges->width, pixels = ink_plane_pixels (regions);

  g_array_append_val (stack, start);
  while (stack->len)
    {
      const guint32  i            = g_array_index (stack, guint32, stack->len - 1);
      const guint32  neighbors[4] = { i + 1, i + width, i - 1, i - width };
      const gboolean inside[4]    = { i % width + 1 < width, i + width < pixels, i % width > 0, i >= width };

      g_array_set_size (stack, stack->len - 1);
      for (int way = 0; way < 4; way++)
        if (inside[way] && ! edges->cracks[way % 2][MIN (i, neighbors[way])].kind &&
            regions->data[neighbors[way]] == 0 && nearness[neighbors[way]] > 0)
          {
            regions->data[neighbors[way]] = regions->data[start];
            g_array_append_val (stack, neighbors[way]);
          }
    }
}

InkEdges *
ink_regions_edges (const InkScene *scene, const InkJob *job)
{
  return ink_edges_find (scene, &(InkEdgeOptions) { .jump = 0.0025f, .crease = 42 * INK_DEGREE, .reach = 1 }, job);
}

InkPlane *
ink_regions_derive (const InkScene *scene, const InkJob *job)
{
  g_autoptr (InkEdges) edges   = ink_regions_edges (scene, job);
  g_autoptr (GArray)   stack   = g_array_new (FALSE, FALSE, sizeof (guint32));
  InkPlane            *regions = ink_plane_new (scene->width, scene->height, 1);
  int                  count   = 0;

  for (guint32 i = 0; i < ink_plane_pixels (regions); i++)
    if (regions->data[i] == 0 && scene->depth.nearness->data[i] > 0)
      {
        regions->data[i] = 1 + count++ % 0xffffff;
        flood (regions, edges, scene->depth.nearness->data, i, stack);
      }
  return regions;
}
