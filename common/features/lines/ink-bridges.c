#include "features/lines/ink-bridges.h"

#include "base/ink-buckets.h"
#include "features/lines/ink-claims.h"

/* In units: the widest gap, and the stretch that tells where an end is heading. */
#define WIDEST 18
#define AIM 7

/* The weight of a broad stroke. */
#define BROAD 1.3f

/* In pixels: ends as close as this touch. */
#define TOUCHING 2.2f

/* An end that lies on another line looks only so many pixels ahead. */
#define NEAR 6

/* The cosines of the sharpest bend across a gap, and between ends that touch. */
#define STRAIGHT 0.9f
#define ONWARD 0.5f

/* End 2 i is the start of chain i, and 2 i + 1 its end. */
typedef struct
{
  const InkChains *chains;
  InkBuckets      *ends;
  InkVec          *headings; /* Outward. */
  InkClaims       *claims;
  float            unit;
} Work;

static const InkLink *
link_of (const InkChains *chains, int end, int inward)
{
  const InkChain *chain = ink_chains_get (chains, end / 2);

  return ink_chain_link (chains, chain, end % 2 ? (int) chain->count - 1 - inward : inward);
}

static gboolean
may_join (const InkChains *chains, int end)
{
  const InkEdgeKind kind = link_of (chains, end, 0)->kind;

  return ! ink_chains_get (chains, end / 2)->closed && ! ink_chains_get (chains, end / 2)->filled &&
         kind < INK_EDGE_GLINT;
}

/* A broad stroke, such as a brow, runs on over the fold under it. */
static gboolean
is_band (const InkChains *chains, int end)
{
  return link_of (chains, end, 0)->kind == INK_EDGE_MARKING && link_of (chains, end, 0)->weight > BROAD;
}

/* How well two ends go together; 0 or less if they do not. */
static float
fit_of (const Work *work, int one, int other)
{
  const InkVec from = work->ends->items[one].at, to = work->ends->items[other].at,
               way = ink_vec_unit (ink_vec_sub (to, from));
  const float gap = ink_vec_distance (from, to), onward = -ink_vec_dot (work->headings[one], work->headings[other]);
  const guint length = ink_chains_get (work->chains, one / 2)->count + ink_chains_get (work->chains, other / 2)->count;

  if (one / 2 == other / 2 || is_band (work->chains, one) != is_band (work->chains, other) ||
      ! may_join (work->chains, other))
    return 0;
  if (gap < TOUCHING)
    return onward > ONWARD ? 2 + onward : 0;
  if (is_band (work->chains, one))
    return onward > ONWARD && ink_vec_dot (way, work->headings[one]) > ONWARD ? 1 + onward : 0;
  if (gap > ink_min (WIDEST * work->unit, 3 * work->unit + 0.5f * length) || onward < STRAIGHT)
    return 0;

  /* A pixel's worth of sidestep is no bend. */
  const float aside =
      ink_max (fabsf (ink_vec_cross (way, work->headings[one])), fabsf (ink_vec_cross (way, work->headings[other])));

  if (ink_vec_dot (way, work->headings[one]) < 0.5f || aside * gap > 1 + 0.22f * gap)
    return 0;
  return 2 - aside - gap / (WIDEST * work->unit);
}

/* A line that passes behind something ends on that thing's outline. */
static gboolean
is_clear (const Work *work, InkVec from, InkVec to)
{
  const float gap = ink_vec_distance (from, to);

  for (int step = 2; step < gap - 1.5f; step++)
    if (ink_claims_touch (work->claims, ink_vec_mix (from, to, step / gap), 0.3f))
      return FALSE;
  return TRUE;
}

static int
best_for (const Work *work, int end)
{
  const InkVec at   = work->ends->items[end].at;
  const float  look = ! is_band (work->chains, end) && ink_chains_get (work->chains, end / 2)->meets[end % 2] &&
                             ink_claims_touch (work->claims, ink_vec_step (at, work->headings[end], 1.5f), 0.5f)
                          ? NEAR
                          : WIDEST * work->unit;
  float        most = 0;
  int          best = -1;

  for (InkNearby near = ink_nearby_start (work->ends, at, look);
       may_join (work->chains, end) && ink_nearby_next (&near);)
    {
      const float fit = ink_vec_distance (at, ink_nearby_at (&near)) > look ? 0 : fit_of (work, end, near.item);

      if (fit > most)
        {
          most = fit;
          best = near.item;
        }
    }
  return best >= 0 && (is_band (work->chains, end) || is_clear (work, at, work->ends->items[best].at)) ? best : -1;
}

/* Appends the links from the last one in @links up to, but without, @next. */
static void
add_span (GArray *links, InkLink next)
{
  const InkLink last  = g_array_index (links, InkLink, links->len - 1);
  const int     steps = (int) lroundf (ink_vec_distance (last.at, next.at));

  if (steps == 0)
    g_array_set_size (links, links->len - 1);
  for (int step = 1; step < steps; step++)
    {
      InkLink link = 2 * step < steps ? last : next;

      link.at     = ink_vec_mix (last.at, next.at, (float) step / steps);
      link.corner = FALSE;
      g_array_append_val (links, link);
    }
}

/* Adds the line that is entered by @end. */
static void
add_joined (InkChains *joined, const InkChains *chains, const int *partners, guint8 *done, int end)
{
  InkChain line = *ink_chains_get (chains, end / 2);

  line.first    = joined->links->len;
  line.meets[0] = line.meets[end % 2];
  for (; end >= 0 && ! done[end / 2]; end = partners[end ^ 1])
    {
      const InkChain *chain = ink_chains_get (chains, end / 2);

      done[end / 2] = TRUE;
      line.meets[1] = chain->meets[! (end % 2)];
      for (guint n = 0; n < chain->count; n++)
        {
          InkLink link = *link_of (chains, end, n);

          link.side = end % 2 ? -link.side : link.side;
          if (n == 0 && joined->links->len > line.first)
            add_span (joined->links, link);
          g_array_append_val (joined->links, link);
        }
    }
  if (end >= 0)
    add_span (joined->links, g_array_index (joined->links, InkLink, line.first));
  line.closed |= end >= 0;
  line.count = joined->links->len - line.first;
  if (line.count > 1)
    g_array_append_val (joined->chains, line);
  else
    g_array_set_size (joined->links, line.first);
}

InkChains *
ink_bridges_build (const InkChains *chains, const InkScene *scene, float unit, const InkJob *job)
{
  const int              count    = 2 * chains->chains->len;
  g_autoptr (InkBuckets) ends     = ink_buckets_new (scene->width, scene->height, ink_max (WIDEST * unit / 2, 4));
  g_autoptr (InkClaims)  claims   = ink_claims_new (scene->width, scene->height);
  g_autofree InkVec     *headings = g_new0 (InkVec, count + 1);
  g_autofree int        *wishes = g_new0 (int, count + 1), *partners = g_new0 (int, count + 1);
  g_autofree guint8     *done   = g_new0 (guint8, count + 1);
  const Work             work   = { chains, ends, headings, claims, unit };
  InkChains             *joined = ink_chains_new ();

  ink_claims_add_chains (claims, chains);
  for (int end = 0; end < count; end++)
    {
      ink_buckets_add (ends, link_of (chains, end, 0)->at);
      headings[end] =
          ink_vec_unit (ink_vec_sub (link_of (chains, end, 0)->at, link_of (chains, end, 2 + (int) (AIM * unit))->at));
      wishes[end] = -1;
    }
  INK_PARALLEL_FOR (job, end, count)
    wishes[end] = best_for (&work, end);
  for (int end = 0; end < count; end++)
    partners[end] = wishes[end] >= 0 && wishes[wishes[end]] == end ? wishes[end] : -1;
  /* Lines with ends come first; what is left then are loops. */
  for (int loops = 0; loops < 2; loops++)
    for (int end = 0; end < count; end++)
      if (! done[end / 2] && (loops || partners[end] < 0))
        add_joined (joined, chains, partners, done, end);
  return joined;
}
