#include "features/lines/ink-outline-finder.h"

#include "features/ink-tone.h"
#include "features/lines/ink-doubles.h"
#include "features/lines/ink-exact-chains.h"
#include "features/lines/ink-snap.h"
#include "features/lines/ink-trace.h"

/* The balanced tone below which a place lies in shadow. */
#define SHADOW 0.68f

/* In units: the shortest borders of shadows, open and closed. Shorter ones are only noise about the threshold. */
#define LEAST_SHADOW 26
#define LEAST_SHADOW_LOOP 70

/* A step in depth belongs to the nearer object alone; any other line to both sides. */
static gboolean
is_wanted (const InkOutlineFinder *finder, InkEdgeKind kind, int x, int y, int axis)
{
  const int reach = finder->scene->depth.softness;
  guint     ids[2];
  float     nearness[2];

  for (int side = 0; side < 2; side++)
    {
      const int away = side ? reach + 1 : -reach;

      ids[side]      = (guint) *ink_plane_clamped (finder->choice.ids, x + away * ! axis, y + away * axis);
      nearness[side] = *ink_plane_clamped (finder->scene->depth.nearness, x + away * ! axis, y + away * axis);
    }

  const int group = ink_object_list_group (finder->choice.merge, ids[0]), nearer = nearness[1] > nearness[0];

  if (group && group == ink_object_list_group (finder->choice.merge, ids[1]))
    return FALSE;
  return ! ink_object_list_group (finder->choice.omit, ids[nearer]) ||
         ((kind > INK_EDGE_OCCLUSION || nearness[0] == nearness[1]) &&
          ! ink_object_list_group (finder->choice.omit, ids[! nearer]));
}

static InkEdges *
choose_edges (const InkEdges *all, const InkOutlineFinder *finder)
{
  InkEdges *chosen = ink_edges_new (all->width, all->height);

  INK_PARALLEL_FOR (finder->job, y, all->height)
    for (int axis = 0; axis < 2; axis++)
      for (int x = 0; x < all->width; x++)
        {
          const InkCrack crack = all->cracks[axis][(gsize) y * all->width + x];

          if (crack.kind && is_wanted (finder, crack.kind, x, y, axis))
            chosen->cracks[axis][(gsize) y * all->width + x] = crack;
        }
  return chosen;
}

void
ink_outline_finder_choose (const InkOutlineFinder *finder, InkChains *chains)
{
  for (guint i = 0; finder->choice.ids && i < chains->chains->len; i++)
    for (guint n = 0; n < ink_chains_get (chains, i)->count; n++)
      {
        InkLink     *link    = ink_chain_link (chains, ink_chains_get (chains, i), n);
        const InkVec tangent = ink_chain_tangent (chains, ink_chains_get (chains, i), n);
        const int    axis    = fabsf (tangent.x) > fabsf (tangent.y);

        if (! is_wanted (finder, link->kind, ink_floor (link->at.x - 0.5f * ! axis),
                         ink_floor (link->at.y - 0.5f * axis), axis))
          link->kind = INK_EDGE_UNDRAWN;
      }
}

static InkEdges *
find_shadows (const InkOutlineFinder *finder, const InkEdges *edges)
{
  g_autoptr (InkGrid)    grid      = ink_grid_new (edges, finder->unit, finder->job);
  g_autoptr (InkPatches) objects   = ink_patches_find (finder->scene, grid, finder->job);
  g_autoptr (InkPlane)   luminance = ink_tone_luminance (finder->scene, grid, 1.6f * finder->unit, finder->job);
  g_autoptr (InkPlane)   tone      = ink_tone_balance (finder->scene, luminance, grid, objects, finder->job);
  g_autofree guint8     *dark      = g_new0 (guint8, (gsize) edges->width * edges->height);
  InkEdges              *shadows   = ink_edges_new (edges->width, edges->height);

  INK_PARALLEL_FOR (finder->job, y, edges->height)
    for (int x = 0; x < edges->width; x++)
      {
        float light;

        ink_grid_sample (grid, tone, ink_vec_add ((InkVec) { x + 0.5f, y + 0.5f }, ink_edges_way_out (edges, x, y)),
                         &light);
        dark[(gsize) y * edges->width + x] = light < SHADOW;
      }
  for (int axis = 0; axis < 2; axis++)
    INK_PARALLEL_FOR (finder->job, y, edges->height - axis)
      for (gsize i = (gsize) y * edges->width; i + ! axis < (gsize) (y + 1) * edges->width; i++)
        if (dark[i] != dark[i + ink_edges_stride (edges, axis)] && ! edges->cracks[axis][i].kind)
          shadows->cracks[axis][i] = (InkCrack) { INK_EDGE_SHADOW, INK_EDGE_STRONG };
  return shadows;
}

/* @looseness multiplies the smoothing. */
static InkChains *
trace (const InkOutlineFinder *finder, const InkEdges *edges, float looseness)
{
  g_autoptr (InkEdges) chosen = finder->choice.ids ? choose_edges (edges, finder) : NULL;

  return ink_chains_trace (
      chosen ? chosen : edges, finder->scene,
      looseness * ink_clamp (1.6f + MIN (finder->scene->width, finder->scene->height) / 540.0f, 2, 8), finder->job);
}

InkChains *
ink_outline_finder_trace (const InkOutlineFinder *finder, const InkEdges *edges)
{
  return trace (finder, edges, 1);
}

/* A mesh does not know where its parts pass through each other or are cut open, so the passes add that. */
static InkChains *
take_exact (const InkOutlineFinder *finder, const InkEdges *edges, float crease, InkChains **hidden)
{
  g_autoptr (InkChains) seen     = ink_exact_chains (finder->scene, crease, FALSE),
                        behind   = hidden ? ink_exact_chains (finder->scene, crease, TRUE) : NULL;
  g_autoptr (InkEdges)  others   = ink_exact_remainder (edges, seen);
  g_autoptr (InkChains) traced   = trace (finder, others, 1);
  InkChains            *outlines = ink_doubles_remove (seen, NULL, finder->scene);

  if (hidden)
    *hidden = ink_doubles_remove (behind, outlines, finder->scene);
  ink_outline_finder_choose (finder, outlines);
  ink_exact_complete (outlines, traced, finder->scene);
  return outlines;
}

void
ink_outline_finder_add_shadows (const InkOutlineFinder *finder, const InkEdges *edges, InkChains *chains)
{
  g_autoptr (InkEdges)  shadows = find_shadows (finder, edges);
  g_autoptr (InkChains) traced  = trace (finder, shadows, 1.5f);

  for (guint i = 0; i < traced->chains->len; i++)
    {
      const InkChain *chain = ink_chains_get (traced, i);

      if (chain->count >= (chain->closed ? LEAST_SHADOW_LOOP : LEAST_SHADOW) * finder->unit)
        ink_chains_add (chains, *chain, ink_chain_link (traced, chain, 0));
    }
}

InkChains *
ink_outline_finder_run (const InkOutlineFinder *finder, const InkEdges *edges, float crease, InkChains **hidden)
{
  const InkScene *scene = finder->scene;
  InkChains      *outlines =
      scene->exact ? take_exact (finder, edges, crease > 0 ? crease : 360, hidden) : trace (finder, edges, 1);

  if (ink_depth_is_estimated (&scene->depth) && scene->color)
    ink_snap_to_color (outlines, scene, finder->job);
  return outlines;
}
