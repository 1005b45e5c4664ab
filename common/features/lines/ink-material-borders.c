#include "features/lines/ink-material-borders.h"

#include "features/lines/ink-trace.h"

/* In pixels: passes disagree by so much about where an edge lies. */
#define DISAGREEMENT 2

/* In units: the shortest border. */
#define LEAST_BORDER 18

/* Behind glass, and in a strip thinner than a pixel, chance decides which material a pixel gets. A true border has
 * fewer corners than this for each link, and fewer other borders around it. */
#define MOST_CORNERS 0.05f
#define MOST_CROWD 3.2f

#define WEIGHT 1.15f

/* The length of the borders around @at, as a multiple of that of one straight one. */
static float
crowd_at (const InkEdges *edges, InkVec at)
{
  enum
  {
    REACH = 4
  };
  int cracks = 0;

  for (int y = MAX (0, (int) at.y - REACH); y < at.y + REACH && y < edges->height; y++)
    for (int x = MAX (0, (int) at.x - REACH); x < at.x + REACH && x < edges->width; x++)
      cracks += (edges->cracks[0][(gsize) y * edges->width + x].kind != 0) +
                (edges->cracks[1][(gsize) y * edges->width + x].kind != 0);
  return cracks / (2.0f * REACH + 1);
}

static void
add_border (const InkLineSearch *search, const InkEdges *edges, InkChains *traced, const InkChain *chain)
{
  const int          least   = 2 + (int) (LEAST_BORDER * search->unit);
  g_autofree guint8 *kept    = g_new0 (guint8, chain->count);
  int                corners = 0;

  for (guint n = 0; (int) chain->count >= least && n < chain->count; n++)
    {
      InkLink *link = ink_chain_link (traced, chain, n);

      kept[n] = ! ink_claims_beside (search->claims, link->at, ink_chain_tangent (traced, chain, n), DISAGREEMENT) &&
                crowd_at (edges, link->at) < MOST_CROWD;
      corners += link->corner;
      link->weight = WEIGHT;
    }
  ink_chain_tidy_runs (chain, kept, 4, least);
  if (corners < 4 + MOST_CORNERS * chain->count)
    ink_chains_add_runs (search->chains, traced, chain, kept, TRUE);
}

void
ink_material_borders_find (const InkLineSearch *search)
{
  const InkPlane      *materials = search->scene->materials;
  g_autoptr (InkEdges) edges     = ink_edges_new (materials->width, materials->height);

  for (int axis = 0; axis < 2; axis++)
    INK_PARALLEL_FOR (search->job, y, edges->height - axis)
      for (gsize i = (gsize) y * edges->width; i + ! axis < (gsize) (y + 1) * edges->width; i++)
        if (materials->data[i] != materials->data[i + ink_edges_stride (edges, axis)] &&
            (! search->scene->material_table ||
             materials->data[i] * materials->data[i + ink_edges_stride (edges, axis)] > 0))
          edges->cracks[axis][i] = (InkCrack) { INK_EDGE_MARKING, INK_EDGE_STRONG + 32 };

  g_autoptr (InkChains) traced = ink_chains_trace (edges, search->scene, 2 + 1.5f * search->unit, search->job);

  for (guint i = 0; i < traced->chains->len; i++)
    add_border (search, edges, traced, ink_chains_get (traced, i));
  ink_claims_add_chains (search->claims, search->chains);
}
