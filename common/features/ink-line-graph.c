#include "features/ink-line-graph.h"

#include "features/ink-clutter.h"
#include "features/ink-edge-finder.h"
#include "features/ink-exact-chains.h"
#include "features/ink-tone.h"
#include "features/ink-trace.h"

/* The balanced tone below which a place lies in shadow. */
#define SHADOW 0.68f

/* In units: the shortest borders of shadows, open and closed. Shorter ones are only noise about the threshold. */
#define LEAST_SHADOW 26
#define LEAST_SHADOW_LOOP 70

/* The least change of tint that stands for a border; and that is a line of its own, where those are wanted. */
#define BORDER_CHANGE 0.065f
#define COLOR_CHANGE 0.085f

/* A fold may be spread over another pixel for each so many lines of the picture, and a change of color sooner. */
#define LINES_FOR_FOLD 1000
#define LINES_FOR_COLOR 540

typedef struct
{
  const InkScene *scene;
  InkLineChoice   choice;
  float           unit, smoothing;
  const InkJob   *job;
} Work;

/* A step in depth belongs to the nearer object alone; any other line to both sides. */
static gboolean
is_wanted (const Work *work, InkEdgeKind kind, int x, int y, int axis)
{
  const int reach = work->scene->depth.softness;
  guint     ids[2];
  float     nearness[2];

  for (int side = 0; side < 2; side++)
    {
      const int away = side ? reach + 1 : -reach;

      ids[side]      = (guint) *ink_plane_clamped (work->choice.ids, x + away * ! axis, y + away * axis);
      nearness[side] = *ink_plane_clamped (work->scene->depth.nearness, x + away * ! axis, y + away * axis);
    }

  const int group = ink_object_list_group (work->choice.merge, ids[0]), nearer = nearness[1] > nearness[0];

  if (group && group == ink_object_list_group (work->choice.merge, ids[1]))
    return FALSE;
  return ! ink_object_list_group (work->choice.omit, ids[nearer]) ||
         ((kind > INK_EDGE_OCCLUSION || nearness[0] == nearness[1]) &&
          ! ink_object_list_group (work->choice.omit, ids[! nearer]));
}

static InkEdges *
choose_edges (const InkEdges *all, const Work *work)
{
  InkEdges *chosen = ink_edges_new (all->width, all->height);

  INK_PARALLEL_FOR (work->job, y, all->height)
    for (int axis = 0; axis < 2; axis++)
      for (int x = 0; x < all->width; x++)
        {
          const InkCrack crack = all->cracks[axis][(gsize) y * all->width + x];

          if (crack.kind && is_wanted (work, crack.kind, x, y, axis))
            chosen->cracks[axis][(gsize) y * all->width + x] = crack;
        }
  return chosen;
}

/* Takes the lines of the objects that are left out or merged from a mesh's. */
static void
choose_links (InkChains *chains, const Work *work)
{
  for (guint i = 0; work->choice.ids && i < chains->chains->len; i++)
    for (guint n = 0; n < ink_chains_get (chains, i)->count; n++)
      {
        InkLink     *link    = ink_chain_link (chains, ink_chains_get (chains, i), n);
        const InkVec tangent = ink_chain_tangent (chains, ink_chains_get (chains, i), n);
        const int    axis    = fabsf (tangent.x) > fabsf (tangent.y);

        if (! is_wanted (work, link->kind, ink_floor (link->at.x - 0.5f * ! axis), ink_floor (link->at.y - 0.5f * axis),
                         axis))
          link->kind = INK_EDGE_UNDRAWN;
      }
}

static InkEdges *
find_shadows (const Work *work, const InkEdges *edges)
{
  g_autoptr (InkGrid)    grid      = ink_grid_new (edges, work->unit, work->job);
  g_autoptr (InkPatches) objects   = ink_patches_find (work->scene, grid, work->job);
  g_autoptr (InkPlane)   luminance = ink_tone_luminance (work->scene, grid, 1.6f * work->unit, work->job);
  g_autoptr (InkPlane)   tone      = ink_tone_balance (work->scene, luminance, grid, objects, 0, work->unit, work->job);
  g_autofree guint8     *dark      = g_new0 (guint8, (gsize) edges->width * edges->height);
  InkEdges              *shadows   = ink_edges_new (edges->width, edges->height);

  INK_PARALLEL_FOR (work->job, y, edges->height)
    for (int x = 0; x < edges->width; x++)
      {
        float light;

        ink_grid_sample (grid, tone, ink_vec_add ((InkVec) { x + 0.5f, y + 0.5f }, ink_edges_way_out (edges, x, y)),
                         &light);
        dark[(gsize) y * edges->width + x] = light < SHADOW;
      }
  for (int axis = 0; axis < 2; axis++)
    INK_PARALLEL_FOR (work->job, y, edges->height - axis)
      for (gsize i = (gsize) y * edges->width; i + ! axis < (gsize) (y + 1) * edges->width; i++)
        if (dark[i] != dark[i + ink_edges_stride (edges, axis)] && ! edges->cracks[axis][i].kind)
          shadows->cracks[axis][i] = (InkCrack) { INK_EDGE_SHADOW, INK_EDGE_STRONG };
  return shadows;
}

static InkChains *
trace (const Work *work, const InkEdges *edges, float smoothing)
{
  g_autoptr (InkEdges) chosen = work->choice.ids ? choose_edges (edges, work) : NULL;

  return ink_chains_trace (chosen ? chosen : edges, work->scene, smoothing, work->job);
}

/* A mesh does not know where its parts pass through each other or are cut open, so the passes add that. */
static void
take_exact (InkLineGraph *graph, const Work *work, const InkLineParams *params)
{
  const float crease = params->kinds[INK_EDGE_CREASE] ? params->crease_angle : 360;

  graph->chains = ink_exact_chains (work->scene, crease, FALSE);
  graph->hidden = params->hidden ? ink_exact_chains (work->scene, crease, TRUE) : NULL;

  g_autoptr (InkEdges)  others = ink_exact_remainder (graph->edges, graph->chains);
  g_autoptr (InkChains) traced = trace (work, others, work->smoothing);

  choose_links (graph->chains, work);
  ink_exact_complete (graph->chains, traced, work->scene);
}

static void
add_shadows (InkLineGraph *graph, const Work *work)
{
  g_autoptr (InkEdges)  edges  = find_shadows (work, graph->edges);
  g_autoptr (InkChains) chains = trace (work, edges, 1.5f * work->smoothing);

  for (guint i = 0; i < chains->chains->len; i++)
    {
      const InkChain *chain = ink_chains_get (chains, i);

      if (chain->count >= (chain->closed ? LEAST_SHADOW_LOOP : LEAST_SHADOW) * work->unit)
        ink_chains_add (graph->chains, *chain, ink_chain_link (chains, chain, 0));
    }
}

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

InkLineGraph *
ink_line_graph_new (const InkScene *scene, const InkLineParams *params, InkLineChoice choice, float unit,
                    const InkJob *job)
{
  const float          lines  = MIN (scene->width, scene->height);
  const gboolean       colors = params->kinds[INK_EDGE_COLOR], by_hues = ! colors && needs_hues (scene);
  const Work           work    = { scene, choice, unit, ink_clamp (1.6f + lines / 540, 2, 8), job };
  const InkEdgeOptions options = { .jump   = ink_max (params->threshold, 1e-5f),
                                   .crease = params->kinds[INK_EDGE_CREASE] ? params->crease_angle * INK_DEGREE : 0,
                                   .color  = colors ? COLOR_CHANGE : by_hues * BORDER_CHANGE,
                                   .reach =
                                       (int) ink_clamp (lines / (colors ? LINES_FOR_COLOR : LINES_FOR_FOLD), 1, 4) };
  InkLineGraph        *graph   = g_new0 (InkLineGraph, 1);

  if (scene->volume)
    {
      graph->chains = ink_volume_curves_find (scene->volume, &params->curves, unit, job);
      return graph;
    }
  graph->edges = ink_edges_find (scene, &options, job);
  if (by_hues)
    turn_into (graph->edges, scene, INK_EDGE_COLOR, INK_EDGE_BORDER);
  if (scene->exact)
    take_exact (graph, &work, params);
  else
    graph->chains = trace (&work, graph->edges, work.smoothing);
  /* They may be painted on one surface, so they part neither its tone nor its hatching. */
  if (by_hues)
    turn_into (graph->edges, scene, INK_EDGE_BORDER, INK_EDGE_NONE);
  graph->clutter = ink_clutter_measure (graph->chains, scene, unit, job);
  if (params->kinds[INK_EDGE_SHADOW] && scene->color)
    add_shadows (graph, &work);
  return graph;
}

void
ink_line_graph_free (InkLineGraph *graph)
{
  ink_edges_free (graph->edges);
  ink_chains_free (graph->chains);
  ink_chains_free (graph->hidden);
  ink_plane_unref (graph->clutter);
  g_free (graph);
}
