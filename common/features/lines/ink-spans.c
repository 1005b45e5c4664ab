#include "features/lines/ink-spans.h"

/* In links. */
#define LEAST_STRAIGHT 7
#define LEAST_CURVE 16

/* In slacks: how far a link may lie off its span, which grows with each link up to a limit; the share of that for a
 * curve, which can be bent to fit what is no jitter; and the share for the links on average. */
#define LEAST_MISS 0.8f
#define MISS_GROWTH 0.03f
#define MOST_MISS 2.2f
#define CURVED 0.5f
#define USUAL_MISS 0.36f

/* In pixels: a span that bows by more than this is no straight one. */
#define BOW 0.55f

/* So many links at each end may belong to a rounded corner, and count this much. */
#define ENDS 2
#define AT_ENDS 0.3f

/* The sine of the least turn at a corner; and the share of it by which its sides may bend. A circle's is 1. */
#define CORNER 0.25f
#define ROUND 0.55f

typedef struct
{
  const InkChains *chains;
  const InkChain  *chain;
  float            slack;
} Work;

static inline InkFour
polynomials_at (const InkSpan *span, int n)
{
  const float t = (2.0f * n - span->from - span->to) / (span->to - span->from + 1);

  return (InkFour) { 1, t, 1.5f * t * t - 0.5f, t * (2.5f * t * t - 1.5f) };
}

InkVec
ink_span_at (const InkSpan *span, int n)
{
  const InkFour shares = polynomials_at (span, n);
  InkVec        at     = span->terms[0];

  for (int k = 1; k <= span->degree; k++)
    at = ink_vec_step (at, span->terms[k], shares[k]);
  return at;
}

static InkVec
place_of (const Work *work, int n)
{
  return ink_chain_link (work->chains, work->chain, n)->at;
}

/* Links are evenly spaced, so the polynomials are as good as orthogonal over them. */
static InkSpan
fit (const Work *work, int from, int to)
{
  const InkVec origin = place_of (work, (from + to) / 2);
  InkSpan      span   = { from, to };
  InkFour      x = { 0 }, y = { 0 }, norms = { 0 };

  for (int n = from; n <= to; n++)
    {
      const InkFour shares = polynomials_at (&span, n);
      const InkVec  at     = ink_vec_sub (place_of (work, n), origin);

      x += at.x * shares;
      y += at.y * shares;
      norms += shares * shares;
    }
  for (int k = 0; k < 4; k++)
    span.terms[k] = (InkVec) { x[k] / norms[k], y[k] / norms[k] };
  span.terms[0] = ink_vec_add (span.terms[0], origin);
  return span;
}

static gboolean
holds (const Work *work, const InkSpan *span)
{
  const int   count = span->to - span->from + 1;
  const float most =
      work->slack * ink_min (LEAST_MISS + MISS_GROWTH * count, MOST_MISS) * (span->degree > 1 ? CURVED : 1);
  InkVec last = ink_span_at (span, span->from - 1);
  float  sum  = 0;

  for (int n = span->from; n <= span->to; n++)
    {
      const InkVec ideal = ink_span_at (span, n), step = ink_vec_sub (ideal, last),
                   off = ink_vec_sub (place_of (work, n), ideal);
      const float miss = ink_square (ink_vec_cross (step, off)) / ink_vec_dot (step, step) *
                         (MIN (n - span->from, span->to - n) < ENDS ? AT_ENDS : 1);

      if (! (miss < most * most) || ink_vec_dot (off, off) > ink_square (3 * most))
        return FALSE;
      sum += miss;
      last = ideal;
    }
  return sum < ink_square (USUAL_MISS * most) * count;
}

/* The link that lies farthest from the chord, which is a corner if there is one. */
static int
farthest (const Work *work, int from, int to)
{
  const InkVec start = place_of (work, from), chord = ink_vec_sub (place_of (work, to), start);
  const float  inverse = 1 / (ink_vec_dot (chord, chord) + 1e-6f);
  int          best    = (from + to) / 2;
  float        most    = 0;

  for (int n = from + 1; n < to; n++)
    {
      const InkVec at  = ink_vec_sub (place_of (work, n), start),
                   off = ink_vec_step (at, chord, -ink_saturate (ink_vec_dot (at, chord) * inverse));

      best = ink_vec_dot (off, off) > most ? n : best;
      most = ink_max (ink_vec_dot (off, off), most);
    }
  return best;
}

static gboolean
is_straight (const Work *work, InkSpan *span)
{
  const float bow = 1.5f * fabsf (ink_vec_cross (ink_vec_unit (span->terms[1]), span->terms[2]));

  span->degree = 1;
  return bow < BOW * (span->to - span->from < LEAST_CURVE ? 2 : 1) && holds (work, span);
}

/* Any bend can be cut in two, but only a corner's sides are then quite straight. */
static gboolean
is_corner (const Work *work, int from, int to)
{
  const int middle = farthest (work, from, to);

  if (MIN (middle - from, to - middle) < LEAST_STRAIGHT)
    return FALSE;

  const InkSpan in = fit (work, from, middle), out = fit (work, middle, to);
  const float   turn  = ink_vec_cross (ink_vec_unit (in.terms[1]), ink_vec_unit (out.terms[1]));
  const float   bends = 3 * (ink_vec_cross (in.terms[1], in.terms[2]) / ink_vec_dot (in.terms[1], in.terms[1]) +
                           ink_vec_cross (out.terms[1], out.terms[2]) / ink_vec_dot (out.terms[1], out.terms[1]));

  return fabsf (turn) > CORNER && bends / turn < ROUND;
}

/* Its degree is 0 if neither a line nor a curve will do. */
static InkSpan
try_span (const Work *work, int from, int to)
{
  if (to - from < LEAST_STRAIGHT)
    return (InkSpan) { from, to };

  InkSpan span = fit (work, from, to);

  if (is_straight (work, &span))
    return span;
  span.degree = 3;
  span.degree = to - from >= LEAST_CURVE && holds (work, &span) && ! is_corner (work, from, to) ? 3 : 0;
  return span;
}

void
ink_spans_find (const InkChains *chains, const InkChain *chain, float slack, GArray *spans)
{
  const Work         work  = { chains, chain, slack };
  const guint        first = spans->len;
  g_autoptr (GArray) ends  = g_array_new (FALSE, FALSE, sizeof (int));
  int                from  = chain->closed ? farthest (&work, 0, chain->count) : 0;

  g_array_append_val (ends, (int) { chain->closed ? from + chain->count : chain->count - 1 });
  while (ends->len)
    {
      const int to   = g_array_index (ends, int, ends->len - 1);
      InkSpan   span = try_span (&work, from, to);

      if (! span.degree && to - from > LEAST_STRAIGHT)
        {
          g_array_append_val (ends, (int) { farthest (&work, from, to) });
          continue;
        }
      /* The farthest link may have lain anywhere on a side that runs along the chord. */
      for (InkSpan joined; spans->len > first &&
                           (joined = try_span (&work, g_array_index (spans, InkSpan, spans->len - 1).from, to)).degree;)
        {
          span = joined;
          g_array_set_size (spans, spans->len - 1);
        }
      g_array_append_val (spans, span);
      g_array_set_size (ends, ends->len - 1);
      from = to;
    }
}
