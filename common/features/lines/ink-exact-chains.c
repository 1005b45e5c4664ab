#include "features/lines/ink-exact-chains.h"

#include "base/ink-buckets.h"

/* In pixels. */
#define CLEARANCE 1.6f
#define LEAST_REMAINDER 7

/* This share of a short edge must show in the passes, and none of one that is so many units long. */
#define SHOWN 0.8f
#define SURE 110

static InkLink
link_of (const InkScene *scene, InkVec at, InkVec right, InkExactPoint step)
{
  const int   side   = step.flags & INK_EXACT_LEFT ? -1 : 1;
  const float own    = *ink_plane_under (scene->depth.nearness, ink_vec_step (at, right, 1.2f * side));
  const float behind = *ink_plane_under (scene->depth.nearness, ink_vec_step (at, right, -1.2f * side));

  if (! (step.flags & (INK_EXACT_LEFT | INK_EXACT_RIGHT)))
    return (InkLink) { at, INK_EDGE_CREASE, INK_EDGE_STRONG, 1 };
  if (behind == 0)
    return (InkLink) { at, INK_EDGE_CONTOUR, 255, side };
  return (InkLink) { at, INK_EDGE_OCCLUSION,
                     ink_edge_level (ink_max ((own - behind) / (own + 1e-30f) * scene->depth.focal /
                                                  (0.0025f * ink_usual_focal (scene->width, scene->height)),
                                              1)),
                     side };
}

static void
finish_chain (InkChains *chains, GArray *links, InkVec end)
{
  if (links->len == 0)
    return;

  InkLink        last   = g_array_index (links, InkLink, links->len - 1);
  const gboolean closed = links->len > 3 && ink_vec_distance (g_array_index (links, InkLink, 0).at, end) < 0.01f;

  last.at = end;
  if (! closed)
    g_array_append_val (links, last);
  ink_chains_add (chains, (InkChain) { 0, links->len, closed, { TRUE, TRUE } }, (InkLink *) links->data);
  g_array_set_size (links, 0);
}

InkChains *
ink_exact_chains (const InkScene *scene, float crease, gboolean hidden)
{
  const InkExactPoint *points  = (InkExactPoint *) scene->exact->data;
  g_autoptr (GArray)   links   = g_array_new (FALSE, FALSE, sizeof (InkLink));
  InkChains           *chains  = ink_chains_new ();
  InkVec               heading = { 0 };

  for (guint i = 1; i <= scene->exact->len; i++)
    {
      const InkVec from = points[i - 1].at;

      if (i == scene->exact->len || points[i].flags & INK_EXACT_STARTS ||
          (points[i].flags & INK_EXACT_HIDDEN) != (hidden ? INK_EXACT_HIDDEN : 0) ||
          (! (points[i].flags & (INK_EXACT_LEFT | INK_EXACT_RIGHT)) && points[i].angle < crease))
        {
          finish_chain (chains, links, from);
          continue;
        }

      const InkVec way   = ink_vec_unit (ink_vec_sub (points[i].at, from));
      const int    steps = MAX (1, (int) lroundf (ink_vec_distance (from, points[i].at)));

      for (int k = 0; k < steps; k++)
        {
          InkLink link =
              link_of (scene, ink_vec_mix (from, points[i].at, (k + 0.5f) / steps), ink_vec_right (way), points[i]);

          link.at     = ink_vec_mix (from, points[i].at, (float) k / steps);
          link.weight = points[i].flags & INK_EXACT_VEILED ? INK_VEILED_WEIGHT : 1;
          link.corner = k == 0 && links->len && ink_vec_dot (way, heading) < 0.8f;
          g_array_append_val (links, link);
        }
      heading = way;
    }
  return chains;
}

InkEdges *
ink_exact_remainder (const InkEdges *edges, const InkChains *chains)
{
  InkEdges *others = ink_edges_copy (edges);

  for (int axis = 0; axis < 2; axis++)
    {
      for (guint i = 0; i < chains->links->len; i++)
        {
          /* Shifted so that each crack's middle lies on whole numbers. */
          const InkVec at =
              ink_vec_sub (g_array_index (chains->links, InkLink, i).at, (InkVec) { axis ? 0.5f : 1, axis ? 1 : 0.5f });

          for (int y = MAX (0, ink_floor (at.y - CLEARANCE) + 1); y <= at.y + CLEARANCE && y < edges->height; y++)
            for (int x = MAX (0, ink_floor (at.x - CLEARANCE) + 1); x <= at.x + CLEARANCE && x < edges->width; x++)
              others->cracks[axis][(gsize) y * edges->width + x].kind = INK_EDGE_NONE;
        }
    }
  return others;
}

/* Where a line from @end, running straight on from @inner, comes closest to one of @others; or @end. */
static InkVec
landing_of (const InkBuckets *others, InkVec end, InkVec inner)
{
  const InkVec way = ink_vec_unit (ink_vec_sub (end, inner));

  for (int step = 1; step <= 12; step++)
    {
      const int nearest = ink_buckets_nearest (others, ink_vec_step (end, way, 0.5f * step), 0.8f);

      if (nearest >= 0)
        return others->items[nearest].at;
    }
  return end;
}

void
ink_exact_complete (InkChains *chains, const InkChains *traced, const InkScene *scene)
{
  g_autoptr (InkBuckets) exact = ink_buckets_new (scene->width, scene->height, 6);

  for (guint i = 0; i < chains->links->len; i++)
    ink_buckets_add (exact, g_array_index (chains->links, InkLink, i).at);
  for (guint i = 0; i < traced->chains->len; i++)
    {
      InkChain chain = *ink_chains_get (traced, i);

      if (chain.count < LEAST_REMAINDER)
        continue;

      g_autofree InkLink *links = g_memdup2 (ink_chain_link (traced, &chain, 0), chain.count * sizeof (InkLink));

      for (int end = 0; end < 2 && ! chain.closed; end++)
        {
          InkLink *link = &links[end ? chain.count - 1 : 0];

          link->at         = landing_of (exact, link->at, link[end ? -4 : 4].at);
          chain.meets[end] = TRUE;
        }
      ink_chains_add (chains, chain, links);
    }
}

static gboolean
shows (const InkEdges *edges, const InkChains *chains, const InkChain *chain, int n)
{
  return ink_chain_link (chains, chain, n)->kind == INK_EDGE_CONTOUR ||
         ink_edges_between (edges, ink_chain_inside (chains, chain, n, -CLEARANCE),
                            ink_chain_inside (chains, chain, n, CLEARANCE));
}

InkChains *
ink_exact_sift (const InkChains *chains, const InkEdges *edges, float unit)
{
  InkChains *left = ink_chains_new ();

  for (guint i = 0; i < chains->chains->len; i++)
    {
      const InkChain *chain = ink_chains_get (chains, i);
      const float     need  = SHOWN * chain->count * (1 - chain->count / (SURE * unit));
      int             shown = 0;

      for (guint n = 0; n < chain->count && shown < need; n++)
        shown += shows (edges, chains, chain, n);
      if (shown >= need)
        ink_chains_add (left, *chain, ink_chain_link (chains, chain, 0));
    }
  return left;
}
