#include "features/lines/ink-facets.h"

#include "features/lines/ink-claims.h"

/* In units: a fold that is longer is a ridge or an edge, and a chamfer is no wider. */
#define LONG_FOLD 260
#define CHAMFER 12

/* In pixels: where the faces on either side are looked at. */
#define ASIDE 2.2f

/* The share of a fold that must run beside another line for it to be a chamfer's. */
#define ALONGSIDE 0.7f

typedef struct
{
  const InkChains *chains;
  const InkScene  *scene;
  const InkClaims *claims;
  float            cosine, unit;
} Work;

/* The links from @from to before @to lie between two corners. */
static gboolean
is_facet (const Work *work, const InkChain *chain, int from, int to)
{
  const float reach   = ink_max (CHAMFER * work->unit, 3) / 2;
  int         shallow = 0, alongside = 0, count = 0;

  for (int n = from; n < to; n += 2, count++)
    {
      const InkVec tangent = ink_chain_tangent (work->chains, chain, n);

      shallow +=
          ink_vec3_dot (
              ink_vec3_at (ink_plane_under (work->scene->normals, ink_chain_inside (work->chains, chain, n, ASIDE))),
              ink_vec3_at (ink_plane_under (work->scene->normals, ink_chain_inside (work->chains, chain, n, -ASIDE)))) >
          work->cosine;
      alongside +=
          ink_claims_beside (work->claims, ink_chain_inside (work->chains, chain, n, ASIDE + reach), tangent, reach) ||
          ink_claims_beside (work->claims, ink_chain_inside (work->chains, chain, n, -ASIDE - reach), tangent, reach);
    }

  const float chord = ink_vec_distance (ink_chain_link (work->chains, chain, from)->at,
                                        ink_chain_link (work->chains, chain, to - 1)->at);

  return to - from < LONG_FOLD * work->unit && chord + 2 > 0.97f * (to - from) && 2 * shallow > count &&
         alongside < ALONGSIDE * count;
}

InkChains *
ink_facets_remove (const InkChains *chains, const InkScene *scene, float angle, float unit, const InkJob *job)
{
  g_autoptr (InkClaims) claims = ink_claims_new (scene->width, scene->height);
  g_autofree guint8    *kept   = g_new0 (guint8, chains->links->len + 1);
  const Work            work   = { chains, scene, claims, cosf (ink_min (angle, INK_PI)), unit };
  InkChains            *left   = ink_chains_new ();

  ink_claims_add_chains (claims, chains);
  INK_PARALLEL_FOR (job, i, chains->chains->len)
    {
      const InkChain *chain = ink_chains_get (chains, i);

      for (int from = 0, to = 1; to <= (int) chain->count; to++)
        if (to == (int) chain->count || ink_chain_link (chains, chain, to)->corner ||
            ink_chain_link (chains, chain, to)->kind != ink_chain_link (chains, chain, from)->kind)
          {
            memset (kept + chain->first + from,
                    ink_chain_link (chains, chain, from)->kind != INK_EDGE_CREASE ||
                        ! is_facet (&work, chain, from, to),
                    to - from);
            from = to;
          }
      ink_chain_tidy_runs (chain, kept + chain->first, (int) (CHAMFER * unit), 3);
    }
  for (guint i = 0; i < chains->chains->len; i++)
    ink_chains_add_runs (left, chains, ink_chains_get (chains, i), kept + ink_chains_get (chains, i)->first, TRUE);
  return left;
}
