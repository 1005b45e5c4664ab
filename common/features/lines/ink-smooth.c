#include "features/lines/ink-smooth.h"

/* In links: the stretch over which an exact line's corners are told. */
#define EXACT_REACH 3

/* An exact stretch is smoothed by no more than this share of its length, or half a small ellipse would be a flat arc.
 */
#define MOST_OF_LENGTH 0.035f

/* The least turn that is a corner; the same on a flat face, such as a box's; and the cosine between that one's normals.
 */
#define CORNER (34 * INK_DEGREE)
#define FLAT_CORNER (12 * INK_DEGREE)
#define FLAT 0.99999

static float
turn_at (const InkChains *chains, const InkChain *chain, int n, int reach)
{
  const InkVec here = ink_chain_link (chains, chain, n)->at;
  const InkVec in   = ink_vec_sub (here, ink_chain_link (chains, chain, n - reach)->at);
  const InkVec out  = ink_vec_sub (ink_chain_link (chains, chain, n + reach)->at, here);

  return atan2f (fabsf (ink_vec_cross (in, out)), ink_vec_dot (in, out));
}

static gboolean
is_beside_flat_face (const InkPlane *normals, const InkChains *chains, const InkChain *chain, int n)
{
  const InkVec3 near = ink_vec3_at (ink_plane_under (normals, ink_chain_inside (chains, chain, n, 2))),
                far  = ink_vec3_at (ink_plane_under (normals, ink_chain_inside (chains, chain, n, 5)));

  return ink_vec3_dot (near, far) > FLAT;
}

/* A corner does most of its turning at once, while a tight curve goes on turning. */
static void
mark_corners (InkChains *chains, const InkChain *chain, int reach, const InkPlane *normals)
{
  const int         count = chain->count, margin = chain->closed ? 0 : reach - 1;
  g_autofree float *turns = g_new0 (float, count);

  for (int n = margin; count > 2 * reach && n < count - margin; n++)
    turns[n] = turn_at (chains, chain, n, reach);
  for (int n = 0; n < count; n++)
    {
      gboolean peak =
          turns[n] > CORNER || (normals && turns[n] > FLAT_CORNER && is_beside_flat_face (normals, chains, chain, n));

      for (int k = 1; peak && k < reach; k++)
        peak = turns[n] > turns[ink_chain_index (chain, n - k) - chain->first] &&
               turns[n] >= turns[ink_chain_index (chain, n + k) - chain->first];
      ink_chain_link (chains, chain, n)->corner = peak && turns[n] > 0.7f * turn_at (chains, chain, n, 2 * reach);
    }
}

/* A stretch of points. A ring has no ends; otherwise the ends are pinned, by mirroring the line through them. */
typedef struct
{
  int      count;
  gboolean ring;
} Stretch;

static InkVec
extended (const InkVec *points, Stretch stretch, int n)
{
  const int last = stretch.count - 1;

  if (stretch.ring)
    return points[(n % stretch.count + stretch.count) % stretch.count];
  if (n < 0)
    return ink_vec_mix (points[MIN (-n, last)], points[0], 2);
  return n > last ? ink_vec_mix (points[MAX (2 * last - n, 0)], points[last], 2) : points[n];
}

/* Twice a Gaussian less the Gaussian applied twice, which leaves circles their size. */
static InkVec *
smoothed (const InkVec *points, Stretch stretch, float sigma)
{
  const int          reach   = MIN ((int) (4 * sigma), stretch.count - 1);
  g_autofree float  *weights = g_new (float, reach + 1);
  g_autofree InkVec *padded  = g_new0 (InkVec, stretch.count + 2 * reach);
  InkVec            *result  = g_new0 (InkVec, stretch.count);
  float              total   = 0;

  for (int k = 0; k <= reach; k++)
    {
      weights[k] = 2 * expf (-0.5f * ink_square (k / sigma)) - expf (-0.25f * ink_square (k / sigma)) / (float) G_SQRT2;
      total += (k ? 2 : 1) * weights[k];
    }
  for (int n = -reach; n < stretch.count + reach; n++)
    padded[n + reach] = extended (points, stretch, n);
  for (int k = -reach; k <= reach; k++)
    for (int n = 0; n < stretch.count; n++)
      result[n] = ink_vec_step (result[n], ink_vec_sub (padded[n + k + reach], points[n]), weights[abs (k)] / total);
  for (int n = 0; n < stretch.count; n++)
    result[n] = ink_vec_add (result[n], points[n]);
  return result;
}

/* The long steps of an almost level line need a wider smoothing, which is taken wherever it stays as close. */
static InkVec *
fair (const InkVec *points, Stretch stretch, float sigma)
{
  const float fitting = ink_min (sigma, ink_max (stretch.count / 9.0f, 0.7f));
  InkVec     *tight   = smoothed (points, stretch, fitting);

  if (stretch.count < 12 * sigma)
    return tight;

  g_autofree InkVec *wide   = smoothed (points, stretch, 3.5f * sigma);
  g_autofree float  *misfit = g_new0 (float, stretch.count);
  const float        decay  = 1 - 1 / (3 * sigma);

  for (int n = 0; n < stretch.count; n++)
    {
      const InkVec tangent =
          ink_vec_unit (ink_vec_sub (extended (wide, stretch, n + 1), extended (wide, stretch, n - 1)));

      misfit[n] = fabsf (ink_vec_cross (tangent, ink_vec_sub (tight[n], wide[n])));
    }
  for (int n = 1; n < stretch.count; n++)
    misfit[n] = ink_max (misfit[n], misfit[n - 1] * decay);
  for (int n = stretch.count - 2; n >= 0; n--)
    misfit[n] = ink_max (misfit[n], misfit[n + 1] * decay);
  for (int n = 0; n < stretch.count; n++)
    tight[n] = ink_vec_mix (tight[n], wide[n], ink_smoothstep (0.6f, 0.25f, misfit[n]));
  return tight;
}

/* Appends the chain's links @from to @to, faired and a pixel apart, without the last. */
static void
add_stretch (GArray *out, const InkChains *chains, const InkChain *chain, int from, int to, gboolean ring, float sigma)
{
  const Stretch      stretch = { to - from + ! ring, ring };
  g_autofree InkVec *traced  = g_new0 (InkVec, stretch.count);
  float              length  = 0;

  for (int n = 0; n < stretch.count; n++)
    traced[n] = ink_chain_link (chains, chain, from + n)->at;

  g_autofree InkVec *points = fair (traced, stretch, sigma);

  for (int n = 0; n < to - from; n++)
    length += ink_vec_distance (points[n], points[(n + 1) % stretch.count]);

  const int steps  = MAX (ring ? 3 : 1, (int) lroundf (length));
  float     passed = 0;

  for (int n = 0, step = 0; n < to - from; n++)
    {
      const InkVec next = points[(n + 1) % stretch.count];
      const float  span = ink_vec_distance (points[n], next);

      for (; step < steps && (step * length / steps <= passed + span || n == to - from - 1); step++)
        {
          InkLink link = *ink_chain_link (chains, chain, from + n);

          link.at     = ink_vec_mix (points[n], next, ink_saturate ((step * length / steps - passed) / span));
          link.corner = link.corner && step == 0;
          g_array_append_val (out, link);
        }
      passed += span;
    }
}

static GArray *
smooth_chain (InkChains *chains, const InkChain *chain, float sigma, int reach, const InkPlane *normals)
{
  GArray   *out   = g_array_sized_new (FALSE, FALSE, sizeof (InkLink), chain->count);
  const int count = chain->count;
  int       from  = 0;

  mark_corners (chains, chain, reach, normals);
  while (chain->closed && from < count && ! ink_chain_link (chains, chain, from)->corner)
    from++;
  if (from == count)
    {
      add_stretch (out, chains, chain, 0, count, TRUE, normals ? ink_min (sigma, MOST_OF_LENGTH * count / 2) : sigma);
      return out;
    }

  const int last = chain->closed ? from + count : count - 1;

  for (int to = from + 1; to <= last; to++)
    if (to == last || ink_chain_link (chains, chain, to)->corner)
      {
        add_stretch (out, chains, chain, from, to, FALSE,
                     normals ? ink_min (sigma, MOST_OF_LENGTH * (to - from)) : sigma);
        from = to;
      }
  if (! chain->closed)
    g_array_append_vals (out, ink_chain_link (chains, chain, last), 1);
  return out;
}

static void
smooth_all (InkChains *chains, float sigma, int reach, const InkPlane *normals, const InkJob *job)
{
  const guint         count   = chains->chains->len;
  g_autofree GArray **results = g_new0 (GArray *, count + 1);
  guint               kept    = 0;

  INK_PARALLEL_FOR (job, i, count)
    results[i] = smooth_chain (chains, ink_chains_get (chains, i), sigma, reach, normals);

  g_array_set_size (chains->links, 0);
  for (guint i = 0; i < count; i++)
    {
      g_autoptr (GArray) links = results[i];

      if (! links || links->len < 2)
        continue;
      InkChain chain = *ink_chains_get (chains, i);

      chain.first                                      = chains->links->len;
      chain.count                                      = links->len;
      g_array_index (chains->chains, InkChain, kept++) = chain;
      g_array_append_vals (chains->links, links->data, links->len);
    }
  g_array_set_size (chains->chains, kept);
}

void
ink_smooth_chains (InkChains *chains, float sigma, const InkJob *job)
{
  smooth_all (chains, sigma, (int) (1.4f * sigma) + 1, NULL, job);
}

void
ink_smooth_facets (InkChains *chains, const InkPlane *normals, float sigma, const InkJob *job)
{
  smooth_all (chains, sigma, EXACT_REACH, normals, job);
}
