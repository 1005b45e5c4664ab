#include "features/ink-margins.h"

/* The coverages between which a line gets a thread beside it, of this share of the halo. */
#define DARK 0.22f
#define DARKER 0.4f
#define THREAD 0.8f

InkMargins *
ink_margins_new (const InkChains *chains, const InkScene *scene, float line, float halo)
{
  InkMargins *margins = g_new (InkMargins, 1);

  *margins = (InkMargins) { chains, ink_buckets_new (scene->width, scene->height, 4 + line + halo),
                            g_new0 (InkVec, chains->links->len + 1), line, halo };
  for (guint i = 0; i < chains->chains->len; i++)
    for (guint n = 0; n < ink_chains_get (chains, i)->count; n++)
      {
        const InkChain *chain = ink_chains_get (chains, i);
        const InkVec    at    = ink_chain_link (chains, chain, n)->at;

        margins->inward[ink_buckets_add (margins->links, at)] =
            ink_vec_sub (ink_chain_inside (chains, chain, n, 1), at);
      }
  return margins;
}

void
ink_margins_free (InkMargins *margins)
{
  if (! margins)
    return;
  ink_buckets_free (margins->links);
  g_free (margins->inward);
  g_free (margins);
}

float
ink_margins_room (const InkMargins *margins, InkVec at, float enough, float coverage)
{
  const float reach   = enough + 0.5f * margins->line + margins->halo;
  const int   nearest = ink_buckets_nearest (margins->links, at, reach);

  if (nearest < 0)
    return enough;

  const InkLink *link     = &g_array_index (margins->chains->links, InkLink, nearest);
  const InkVec   offset   = ink_vec_sub (at, link->at);
  const float    inside   = ink_vec_dot (offset, margins->inward[nearest]);
  const float    distance = ink_max (fabsf (inside), ink_vec_length (offset) - 0.5f);

  /* A mark may run under the outline; but not one that lies well behind it. */
  const float behind =
      margins->halo == 0 || (inside >= 0.6f && link->kind <= INK_EDGE_OCCLUSION) || link->kind == INK_EDGE_CONTOUR ||
              link->kind == INK_EDGE_UNDRAWN
          ? 0
          : ink_max (link->kind == INK_EDGE_OCCLUSION ? ink_smoothstep (5, 14, ink_edge_strength (link->level)) : 0,
                     (link->kind == INK_EDGE_OCCLUSION || inside < 0) * THREAD *
                         ink_smoothstep (DARK, DARKER, coverage) * (margins->line > 0));

  return ink_min (distance - ink_mix (-0.35f * margins->line, 0.5f * margins->line + margins->halo, behind), enough);
}
