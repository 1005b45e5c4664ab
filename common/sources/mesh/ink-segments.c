#include "sources/mesh/ink-segments.h"

#include "base/ink-buckets.h"

/* In pixels. */
#define MOST_GAP 2.0f
#define LEAST_LINE 2.5f
#define LEAST_STEP 0.8f

/* Comparing each end with each stops at this many, in a thicket where it makes no difference. */
#define MOST_RIVALS 16
#define SIDES (INK_EXACT_LEFT | INK_EXACT_RIGHT)

/* An end is 2 * segment + 0 or 1. */
typedef struct
{
  const InkSegment *segments;
  int              *mates; /* For each end, the one that it is joined to, or -1. */
  GArray           *offers;
} Work;

typedef struct
{
  int   ends[2];
  float merit;
} Offer;

static InkVec
place_of (const Work *work, int end)
{
  return work->segments[end / 2].ends[end % 2];
}

static InkVec
way_out (const Work *work, int end)
{
  return ink_vec_unit (ink_vec_sub (place_of (work, end), place_of (work, end ^ 1)));
}

/* A segment's flags for one who leaves it by @end. */
static guint8
flags_toward (const Work *work, int end)
{
  const guint8 flags = work->segments[end / 2].flags;

  return end % 2 || ! (flags & SIDES) ? flags : flags ^ SIDES;
}

static void
offer (Work *work, int one, int other, float least_cosine)
{
  const guint8 flags = flags_toward (work, one), next = flags_toward (work, other ^ 1);
  const float  cosine = -ink_vec_dot (way_out (work, one), way_out (work, other));
  const int    weaker =
      MIN (flags & SIDES ? 60 : work->segments[one / 2].angle, next & SIDES ? 60 : work->segments[other / 2].angle);

  if (one / 2 != other / 2 && ! ((flags ^ next) & INK_EXACT_HIDDEN) && cosine >= least_cosine)
    g_array_append_val (work->offers,
                        ((Offer) { { one, other },
                                   cosine + 2 * ((flags & next & SIDES) != 0) + MIN (weaker, 60) / 60.0f -
                                       ink_vec_distance (place_of (work, one), place_of (work, other)) }));
}

static int
better_first (gconstpointer a, gconstpointer b)
{
  return (((const Offer *) a)->merit < ((const Offer *) b)->merit) -
         (((const Offer *) a)->merit > ((const Offer *) b)->merit);
}

static void
accept_offers (Work *work)
{
  g_array_sort (work->offers, better_first);
  for (guint i = 0; i < work->offers->len; i++)
    {
      const int *ends = g_array_index (work->offers, Offer, i).ends;

      if (work->mates[ends[0]] < 0 && work->mates[ends[1]] < 0)
        {
          work->mates[ends[0]] = ends[1];
          work->mates[ends[1]] = ends[0];
        }
    }
  g_array_set_size (work->offers, 0);
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return (*(const guint64 *) a > *(const guint64 *) b) - (*(const guint64 *) a < *(const guint64 *) b);
}

static void
join_at_vertices (Work *work, int count, float least_cosine)
{
  g_autofree guint64 *keys = g_new (guint64, count + 1);

  for (int end = 0; end < count; end++)
    keys[end] = (guint64) work->segments[end / 2].vertices[end % 2] << 32 | end;
  qsort (keys, count, sizeof *keys, compare_keys);
  for (int i = 0; i < count && keys[i] >> 32 != INK_NO_VERTEX; i++)
    {
      int k = i + 1;

      for (; k < MIN (count, i + MOST_RIVALS) && keys[k] >> 32 == keys[i] >> 32; k++)
        offer (work, keys[i] & G_MAXINT, keys[k] & G_MAXINT, least_cosine);
      if (k == i + 1)
        accept_offers (work);
    }
}

/* The length of the line that runs on from @end, as far as it is below @enough; and its other end. */
static float
length_from (const Work *work, int end, float enough, int *last)
{
  float length = 0;

  for (int at = end; at >= 0 && length < enough; at = work->mates[at ^ 1] == end ? -1 : work->mates[at ^ 1])
    {
      length += ink_vec_distance (place_of (work, at), place_of (work, at ^ 1));
      *last = at ^ 1;
    }
  return length;
}

/* A silhouette that passes behind itself, as it does on every faceted curve, goes on from another vertex. */
static void
join_across_gaps (Work *work, int count, int width, int height)
{
  g_autoptr (InkBuckets) loose = ink_buckets_new (width, height, 2 * MOST_GAP);
  g_autofree int        *ends  = g_new (int, count + 1);
  int                    last;

  for (int end = 0; end < count; end++)
    if (work->mates[end] < 0 && length_from (work, end, MOST_GAP, &last) >= MOST_GAP)
      {
        InkNearby nearby = ink_nearby_start (loose, place_of (work, end), MOST_GAP);

        for (int rivals = 0; rivals < MOST_RIVALS && ink_nearby_next (&nearby); rivals++)
          if (ink_vec_distance (ink_nearby_at (&nearby), place_of (work, end)) < MOST_GAP)
            offer (work, end, ends[nearby.item], 0.3f);
        ends[ink_buckets_add (loose, place_of (work, end))] = end;
      }
  accept_offers (work);
}

static void
add_line (GArray *exact, const Work *work, int start, guint8 *done)
{
  const guint first  = exact->len;
  float       length = 0;

  g_array_append_val (exact, ((InkExactPoint) { place_of (work, start), INK_EXACT_STARTS }));
  for (int end = start; end >= 0 && ! done[end / 2]; end = work->mates[end ^ 1])
    {
      const int           next  = work->mates[end ^ 1];
      const InkExactPoint point = { place_of (work, next == start ? start : end ^ 1), flags_toward (work, end ^ 1),
                                    work->segments[end / 2].angle };
      InkExactPoint      *last  = &g_array_index (exact, InkExactPoint, exact->len - 1);

      done[end / 2] = TRUE;
      length += ink_vec_distance (place_of (work, end), point.at);
      if (exact->len > first + 1 && ink_vec_distance (last[-1].at, last->at) < LEAST_STEP)
        *last = point;
      else
        g_array_append_val (exact, point);
    }
  if (length < LEAST_LINE)
    g_array_set_size (exact, first);
}

GArray *
ink_segments_join (const GArray *segments, int width, int height, gboolean may_turn)
{
  const int          count  = 2 * segments->len;
  g_autofree int    *mates  = g_new (int, count + 1);
  g_autofree guint8 *done   = g_new0 (guint8, segments->len + 1);
  g_autoptr (GArray) offers = g_array_new (FALSE, FALSE, sizeof (Offer));
  Work               work   = { (InkSegment *) segments->data, mates, offers };
  GArray            *exact  = ink_exact_new ();

  memset (mates, 0xff, count * sizeof (int));
  join_at_vertices (&work, count, may_turn ? -2 : -0.985f);
  join_across_gaps (&work, count, width, height);
  for (int loops = 0; loops < 2; loops++)
    for (int end = 0; end < count; end++)
      if (! done[end / 2] && (loops || mates[end] < 0))
        add_line (exact, &work, end, done);
  return exact;
}
