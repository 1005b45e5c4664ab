#include "features/lines/ink-wires.h"

/* In units: the widest wire, its least length, and the stretch over which two outlines run together into one. */
#define WIDEST 5
#define LEAST_LENGTH 12
#define BLEND 2.5f

/* What lies beside a wire is farther from the eye by at least so many of its widths. */
#define FREE 1.5f

/* A wire's direction is taken over so many links either way, which must span this share of their length. */
#define AIM 4
#define STRAIGHT 0.85f

/* A bead has fewer links than this, which step down by this level; and so many pixels to either side of them, the
 * nearness is about the same. */
#define LONGEST_BEAD 90
#define DEEP (INK_EDGE_STRONG + 72)
#define BESIDE_BEAD 1.6f
#define ALIKE 0.97f

static InkVec
way_at (const InkChains *chains, const InkChain *chain, int n)
{
  n = chain->closed ? n : MAX (MIN (n, (int) chain->count - 1 - AIM), AIM);
  return ink_vec_sub (ink_chain_link (chains, chain, n + AIM)->at, ink_chain_link (chains, chain, n - AIM)->at);
}

/* Whether there is only what lies @behind from @distance on. A chink of a pixel comes and goes, and does not count. */
static gboolean
is_clear (const InkPlane *nearness, InkVec from, InkVec way, float distance, float behind)
{
  return ink_max (*ink_plane_under (nearness, ink_vec_step (from, way, distance)),
                  *ink_plane_under (nearness, ink_vec_step (from, way, distance + copysignf (1, distance)))) < behind;
}

/* The width of the thing inside link @n, or 0 if that is no wire. */
static float
width_inside (const InkChains *chains, const InkChain *chain, int n, const InkScene *scene, float widest)
{
  const InkLink *link = ink_chain_link (chains, chain, n);
  const InkVec   way  = way_at (chains, chain, n);

  if (link->kind > INK_EDGE_OCCLUSION || ink_vec_length (way) < STRAIGHT * 2 * AIM)
    return 0;

  const InkPlane *nearness = scene->depth.nearness;
  const InkVec    inward   = ink_vec_scale (ink_vec_right (ink_vec_unit (way)), link->side);
  const float     own      = ink_max (*ink_plane_under (nearness, link->at),
                                      *ink_plane_under (nearness, ink_vec_step (link->at, inward, 0.8f)));
  const float     behind   = own * (1 - FREE * widest / scene->depth.focal);

  if (! is_clear (nearness, link->at, inward, -1.2f, behind))
    return 0;
  for (int k = 2; k <= 2 * widest; k++)
    if (is_clear (nearness, link->at, inward, 0.5f * k + 0.25f, behind))
      return 0.5f * k;
  return 0;
}

/* What lies behind two wires that all but touch shows in beads, which no one would draw. */
static gboolean
is_bead (const InkChains *chains, const InkChain *chain, const InkScene *scene)
{
  const InkPlane *nearness = scene->depth.nearness;
  guint           chinks   = 0;

  for (guint n = 0; chain->count < LONGEST_BEAD && n < chain->count; n++)
    {
      const InkLink *link   = ink_chain_link (chains, chain, n);
      const InkVec   across = ink_vec_right (ink_chain_tangent (chains, chain, n));
      const float    one    = *ink_plane_under (nearness, ink_vec_step (link->at, across, BESIDE_BEAD)),
                  other     = *ink_plane_under (nearness, ink_vec_step (link->at, across, -BESIDE_BEAD));

      chinks += link->kind <= INK_EDGE_OCCLUSION && link->level > DEEP &&
                ink_min (one, other) >
                    ALIKE * ink_max (ink_max (one, other),
                                     ink_max (*ink_plane_under (nearness, ink_vec_step (link->at, across, 0.6f)),
                                              *ink_plane_under (nearness, ink_vec_step (link->at, across, -0.6f))));
    }
  return 2 * chinks > chain->count;
}

static void
collapse (InkChains *chains, const InkChain *chain, const InkScene *scene, float unit)
{
  const int          count  = chain->count;
  const float        widest = ink_max (WIDEST * unit, 2);
  g_autofree float  *widths = g_new0 (float, 3 * (gsize) count);
  g_autofree guint8 *thin   = g_new0 (guint8, count);
  float             *known = widths + count, *shares = known + count;

  for (int n = 0; n < count; n++)
    {
      widths[n] = width_inside (chains, chain, n, scene, widest);
      known[n] = thin[n] = widths[n] > 0;
    }
  ink_chain_tidy_runs (chain, thin, (int) (LEAST_LENGTH * unit), (int) (LEAST_LENGTH * unit));
  if (! memchr (thin, 1, chain->count))
    return;

  g_autofree InkVec *places = g_new0 (InkVec, count);

  for (int n = 0; n < count; n++)
    shares[n] = thin[n] * ink_chain_link (chains, chain, n)->side;
  ink_smear (widths, count, LEAST_LENGTH * unit);
  ink_smear (known, count, LEAST_LENGTH * unit);
  ink_smear (shares, count, BLEND * unit);
  for (int n = 0; n < count; n++)
    {
      const InkVec way  = way_at (chains, chain, n);
      InkLink     *link = ink_chain_link (chains, chain, n);

      widths[n] /= known[n] + 1e-6f;
      places[n] = ink_vec_step (link->at, ink_vec_right (ink_vec_unit (way)),
                                shares[n] * widths[n] * AIM / ink_max (ink_vec_length (way), 1.4f * AIM));
      link->weight *= ink_mix (1, ink_mix (0.45f, 0.95f, widths[n] / widest), fabsf (shares[n]));
    }
  for (int n = 0; n < count; n++)
    ink_chain_link (chains, chain, n)->at = places[n];
}

void
ink_wires_collapse (InkChains *chains, const InkScene *scene, float unit, const InkJob *job)
{
  INK_PARALLEL_FOR (job, i, chains->chains->len)
    {
      const InkChain *chain = ink_chains_get (chains, i);

      if (! is_bead (chains, chain, scene))
        collapse (chains, chain, scene, unit);
      else
        for (guint n = 0; n < chain->count; n++)
          ink_chain_link (chains, chain, n)->kind = INK_EDGE_UNDRAWN;
    }
}
