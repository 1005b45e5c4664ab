#include "features/lines/ink-edge-sets.h"

#include "features/lines/ink-edge-finder.h"
#include "features/lines/ink-thickets.h"

/* The least change of tint that stands for a border. */
#define BORDER_CHANGE 0.065f

/* A fold may be spread over another pixel for each so many lines of the picture. */
#define LINES_FOR_FOLD 1000

/* Eight bits of depth show neither where things touch nor their small parts. If no other pass does, a clear change of
 * hue stands for a border. Soft depth was estimated from a photograph, whose hues change everywhere. */
static gboolean
needs_hues (const InkScene *scene)
{
  return scene->depth.coarse && ! scene->depth.softness && ! scene->has_ids && ! scene->has_normals;
}

/* Cracks of one kind become another. Those within the background, which lies beyond the depth's range, are dropped. */
static void
turn_into (InkEdges *edges, const InkScene *scene, InkEdgeKind from, InkEdgeKind to)
{
  const float *nearness = scene->depth.nearness->data;

  for (int axis = 0; axis < 2; axis++)
    for (gsize i = 0, stride = ink_edges_stride (edges, axis); i + stride < (gsize) edges->width * edges->height; i++)
      if (edges->cracks[axis][i].kind == from)
        edges->cracks[axis][i].kind = nearness[i] + nearness[i + stride] > 0 ? to : INK_EDGE_NONE;
}

InkEdgeSets *
ink_edge_sets_find (const InkScene *scene, InkEdgeRules rules, const InkJob *job)
{
  const gboolean       by_hues = needs_hues (scene);
  const InkEdgeOptions options = { .jump   = ink_max (rules.threshold, 1e-5f),
                                   .crease = rules.crease * INK_DEGREE,
                                   .color  = by_hues * BORDER_CHANGE,
                                   .reach  = CLAMP (MIN (scene->width, scene->height) / LINES_FOR_FOLD, 1, 4) };
  InkEdgeSets         *sets    = g_new0 (InkEdgeSets, 1);

  sets->drawn = sets->solid = ink_edges_find (scene, &options, job);
  if (by_hues)
    {
      turn_into (sets->drawn, scene, INK_EDGE_COLOR, INK_EDGE_BORDER);
      sets->solid = ink_edges_copy (sets->drawn);
      turn_into (sets->solid, scene, INK_EDGE_BORDER, INK_EDGE_NONE);
    }
  if (rules.simplify > 0)
    sets->thickets = ink_thickets_find (sets->solid, scene, rules.detail, rules.simplify, rules.unit, job);
  sets->parting = sets->thickets ? ink_edges_copy (sets->solid) : sets->solid;
  if (sets->thickets)
    ink_thickets_merge (sets->thickets, sets->parting, scene, rules.unit, job);
  return sets;
}

void
ink_edge_sets_free (InkEdgeSets *sets)
{
  ink_edges_free (sets->parting == sets->solid ? NULL : sets->parting);
  ink_edges_free (sets->solid == sets->drawn ? NULL : sets->solid);
  ink_edges_free (sets->drawn);
  ink_plane_unref (sets->thickets);
  g_free (sets);
}
