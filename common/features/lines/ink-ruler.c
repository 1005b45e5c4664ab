#include "features/lines/ink-ruler.h"

#include "base/ink-buckets.h"
#include "base/ink-gather.h"
#include "features/lines/ink-claims.h"
#include "features/lines/ink-spans.h"

/* In slacks: how far beside a line a span's ends may lie that is put on it; the widest gap between two such; and how
 * far a corner may move to where its sides meet. */
#define BESIDE 1.6f
#define GAP 6
#define SHARPENING 3

/* The sine of the least angle between two such sides. */
#define LEAST_TURN 0.45f

/* In links: the stretch over which a span is bent to meet the next. */
#define EASING 10

#define LEAST_PANES 3
#define CELL 8

/* In links: a shorter stretch beside a bar only crosses it. */
#define LEAST_LEFT 6

/* In slacks: a straight span that is shorter, and stands alone, is more likely part of a lip or a finger. */
#define SURELY_STRAIGHT 26

typedef struct
{
  InkSpan  span;
  guint    chain;
  gboolean taken;
} Piece;

typedef struct
{
  InkChains *chains;
  float      slack;
} Work;

static void
add_pieces (GArray *pieces, int index, gconstpointer data)
{
  const Work        *work  = data;
  const InkChain    *chain = ink_chains_get (work->chains, index);
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (InkSpan));

  if (! chain->filled && ink_chain_link (work->chains, chain, chain->count / 2)->kind != INK_EDGE_FORM)
    ink_spans_find (work->chains, chain, work->slack, spans);
  for (guint i = 0; i < spans->len; i++)
    g_array_append_val (pieces, ((Piece) { g_array_index (spans, InkSpan, i), index }));
}

/* The least-squares line through some spans, by their moments about the first one's middle. */
typedef struct
{
  InkVec origin, sum, middle, way;
  float  weight, xx, xy, yy;
} Rule;

static void
rule_add (Rule *rule, const InkSpan *span)
{
  const InkVec at = ink_vec_sub (span->terms[0], rule->origin), half = span->terms[1];
  const float  weight = span->to - span->from;

  rule->weight += weight;
  rule->sum = ink_vec_step (rule->sum, at, weight);
  rule->xx += weight * (at.x * at.x + half.x * half.x / 3);
  rule->xy += weight * (at.x * at.y + half.x * half.y / 3);
  rule->yy += weight * (at.y * at.y + half.y * half.y / 3);

  const InkVec mean = ink_vec_scale (rule->sum, 1 / rule->weight), way = rule->way;
  const InkVec turned = { (rule->xx - rule->sum.x * mean.x) * way.x + (rule->xy - rule->sum.x * mean.y) * way.y,
                          (rule->xy - rule->sum.x * mean.y) * way.x + (rule->yy - rule->sum.y * mean.y) * way.y };

  /* One round of the power method is enough for so slender a cloud. */
  rule->way    = ink_vec_unit (turned);
  rule->middle = ink_vec_add (rule->origin, mean);
}

static gboolean
lies_on (const Rule *rule, const InkSpan *span, float slack)
{
  return fabsf (ink_vec_cross (rule->way, ink_vec_sub (span->terms[0], rule->middle))) +
             fabsf (ink_vec_cross (rule->way, span->terms[1])) <
         BESIDE * slack;
}

static void
put_on (const Rule *rule, InkSpan *span)
{
  span->terms[0] =
      ink_vec_step (rule->middle, rule->way, ink_vec_dot (ink_vec_sub (span->terms[0], rule->middle), rule->way));
  span->terms[1] = ink_vec_scale (rule->way, ink_vec_dot (span->terms[1], rule->way));
}

/* The bars of a window are traced pane by pane. This adds each as one line. */
static void
add_bar (InkChains *bars, const InkChains *chains, const Rule *rule, const Piece *pieces, const GArray *members)
{
  float from = 0, to = 0;

  for (guint i = 0; i < members->len; i++)
    {
      const InkSpan *span  = &pieces[g_array_index (members, guint, i)].span;
      const float    along = ink_vec_dot (ink_vec_sub (span->terms[0], rule->middle), rule->way);

      from = ink_min (from, along - ink_vec_length (span->terms[1]));
      to   = ink_max (to, along + ink_vec_length (span->terms[1]));
    }

  const int           count = (int) (to - from) + 1;
  g_autofree InkLink *links = g_new0 (InkLink, count);

  for (guint i = members->len; i-- > 0;)
    {
      const Piece *piece = &pieces[g_array_index (members, guint, i)];

      for (int n = piece->span.from; n <= piece->span.to; n++)
        {
          InkLink *link = &links[(int) ink_clamp (
              ink_vec_dot (ink_vec_sub (ink_span_at (&piece->span, n), rule->middle), rule->way) - from, 0, count - 1)];

          *link = *ink_chain_link (chains, ink_chains_get (chains, piece->chain), n);
          link->side *= ink_vec_dot (piece->span.terms[1], rule->way) < 0 ? -1 : 1;
        }
    }
  for (int n = 0; n < count; n++)
    {
      links[n]        = links[n].kind ? links[n] : links[n > 0 ? n - 1 : MIN (1, count - 1)];
      links[n].at     = ink_vec_step (rule->middle, rule->way, from + n + 0.5f);
      links[n].corner = FALSE;
    }
  ink_chains_add (bars, (InkChain) { .count = count, .meets = { TRUE, TRUE } }, links);
}

/* @ends has two items for each piece. */
static Rule
align_from (Piece *pieces, guint seed, const InkBuckets *ends, float slack, GArray *members)
{
  Rule rule = { pieces[seed].span.terms[0], .middle = pieces[seed].span.terms[0],
                .way = ink_vec_unit (pieces[seed].span.terms[1]) };

  g_array_append_val (g_array_set_size (members, 0), seed);
  pieces[seed].taken = TRUE;
  rule_add (&rule, &pieces[seed].span);
  for (guint i = 0; i < 2 * members->len; i++)
    {
      const InkVec end = ends->items[2 * g_array_index (members, guint, i / 2) + i % 2].at;

      for (InkNearby near = ink_nearby_start (ends, end, GAP * slack); ink_nearby_next (&near);)
        {
          Piece *other = &pieces[near.item / 2];

          if (other->taken || other->span.degree != 1 || ink_vec_distance (end, ink_nearby_at (&near)) > GAP * slack ||
              ! lies_on (&rule, &other->span, slack))
            continue;
          other->taken = TRUE;
          rule_add (&rule, &other->span);
          g_array_append_val (members, (guint) { near.item / 2 });
        }
    }
  for (guint i = 0; i < members->len; i++)
    put_on (&rule, &pieces[g_array_index (members, guint, i)].span);
  return rule;
}

static int
longer_first (gconstpointer a, gconstpointer b, gpointer pieces)
{
  const InkSpan *one   = &((Piece *) pieces)[*(const guint *) a].span,
                *other = &((Piece *) pieces)[*(const guint *) b].span;

  return (other->to - other->from) - (one->to - one->from);
}

/* Returns the bars. */
static InkChains *
align (GArray *all, const InkChains *chains, const InkScene *scene, float slack)
{
  Piece                 *pieces = (Piece *) all->data;
  InkChains             *bars   = ink_chains_new ();
  g_autoptr (InkBuckets) ends   = ink_buckets_new (scene->width, scene->height, CELL * slack);
  g_autoptr (GArray)     order  = g_array_new (FALSE, FALSE, sizeof (guint)),
                     members    = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < all->len; i++)
    {
      ink_buckets_add (ends, ink_span_at (&pieces[i].span, pieces[i].span.from));
      ink_buckets_add (ends, ink_span_at (&pieces[i].span, pieces[i].span.to));
      if (pieces[i].span.degree == 1)
        g_array_append_val (order, i);
    }
  g_array_sort_with_data (order, longer_first, pieces);
  for (guint i = 0; i < order->len; i++)
    if (! pieces[g_array_index (order, guint, i)].taken)
      {
        const Rule rule = align_from (pieces, g_array_index (order, guint, i), ends, slack, members);

        if (members->len == 1 && rule.weight < SURELY_STRAIGHT * slack)
          pieces[g_array_index (order, guint, i)].span.degree = 0;
        if (members->len >= LEAST_PANES && rule.weight > SURELY_STRAIGHT * slack)
          add_bar (bars, chains, &rule, pieces, members);
      }
  return bars;
}

static InkVec
place_on (const InkChains *chains, const Piece *piece, int n)
{
  return piece->span.degree ? ink_span_at (&piece->span, n)
                            : ink_chain_link (chains, ink_chains_get (chains, piece->chain), n)->at;
}

/* Where a piece hands over to the @next. The longer one gives way less. */
static InkVec
joint_of (const InkChains *chains, const Piece *piece, const Piece *next, float slack)
{
  const InkVec end = place_on (chains, piece, piece->span.to), start = place_on (chains, next, next->span.from);
  const InkVec in   = ink_vec_unit (ink_vec_sub (end, place_on (chains, piece, piece->span.to - 1))),
               out  = ink_vec_unit (ink_vec_sub (place_on (chains, next, next->span.from + 1), start));
  const float turn  = ink_vec_cross (in, out);
  const float own   = piece->span.degree ? piece->span.to - piece->span.from : 1e-3f,
              other = next->span.degree ? next->span.to - next->span.from : 1e-3f;

  if (piece->span.degree && next->span.degree && fabsf (turn) > LEAST_TURN)
    {
      const InkVec corner = ink_vec_step (end, in, ink_vec_cross (ink_vec_sub (start, end), out) / turn);

      if (ink_vec_distance (corner, ink_vec_mix (end, start, 0.5f)) < SHARPENING * slack)
        return corner;
    }
  return ink_vec_mix (end, start, other / (own + other));
}

/* Writes its links to @places. */
static void
draw_piece (const InkChains *chains, const Piece *piece, InkVec start, InkVec end, InkVec *places)
{
  const InkChain *chain = ink_chains_get (chains, piece->chain);
  const int       from = piece->span.from, to = piece->span.to;
  const float     easing = MIN (EASING, to - from);
  const InkVec    head   = ink_vec_sub (start, place_on (chains, piece, from)),
               tail      = ink_vec_sub (end, place_on (chains, piece, to));

  for (int n = from; n <= to; n++)
    places[ink_chain_index (chain, n)] =
        ink_vec_step (ink_vec_step (place_on (chains, piece, n), head, ink_max (1 - (n - from) / easing, 0)), tail,
                      ink_max (1 - (to - n) / easing, 0));
}

/* The bars, and what is left beside them of the @chains. */
static InkChains *
give_way (const InkChains *chains, const InkChains *bars, const InkScene *scene, float slack, const InkJob *job)
{
  g_autoptr (InkClaims) claims = ink_claims_new (scene->width, scene->height);
  g_autofree guint8    *kept   = g_new0 (guint8, chains->links->len + 1);
  InkChains            *left   = ink_chains_copy (bars);

  ink_claims_add_chains (claims, bars);
  INK_PARALLEL_FOR (job, i, chains->chains->len)
    {
      const InkChain *chain = ink_chains_get (chains, i);

      for (guint n = 0; n < chain->count; n++)
        kept[chain->first + n] =
            chain->filled || ! ink_claims_beside (claims, ink_chain_link (chains, chain, n)->at,
                                                  ink_chain_tangent (chains, chain, n), BESIDE * slack);
      ink_chain_tidy_runs (chain, kept + chain->first, LEAST_LEFT, LEAST_LEFT + 2);
    }
  for (guint i = 0; i < chains->chains->len; i++)
    ink_chains_add_runs (left, chains, ink_chains_get (chains, i), kept + ink_chains_get (chains, i)->first, TRUE);
  return left;
}

InkChains *
ink_ruler_apply (InkChains *chains, const InkScene *scene, float unit, const InkJob *job)
{
  const Work         work   = { chains, ink_max (unit, 1) };
  g_autoptr (GArray) all    = ink_gather (chains->chains->len, sizeof (Piece), add_pieces, &work, job);
  g_autofree InkVec *places = g_new0 (InkVec, chains->links->len + 1);
  const Piece       *pieces = (Piece *) all->data;

  g_autoptr (InkChains) bars = align (all, chains, scene, work.slack);

  for (guint first = 0, last = 0; first < all->len; first = ++last)
    {
      const InkChain *chain = ink_chains_get (chains, pieces[first].chain);

      while (last + 1 < all->len && pieces[last + 1].chain == pieces[first].chain)
        last++;

      const InkVec seam  = chain->closed ? joint_of (chains, &pieces[last], &pieces[first], work.slack)
                                         : place_on (chains, &pieces[last], pieces[last].span.to);
      InkVec       start = chain->closed ? seam : place_on (chains, &pieces[first], 0);

      for (guint i = first; i <= last; i++)
        {
          const InkVec end = i < last ? joint_of (chains, &pieces[i], &pieces[i + 1], work.slack) : seam;

          draw_piece (chains, &pieces[i], start, end, places);
          for (int n = pieces[i].span.from + 1; pieces[i].span.degree && n < pieces[i].span.to; n++)
            ink_chain_link (chains, chain, n)->corner = FALSE;
          start = end;
        }
      for (guint n = 0; n < chain->count; n++)
        ink_chain_link (chains, chain, n)->at = places[chain->first + n];
    }
  return give_way (chains, bars, scene, work.slack, job);
}
