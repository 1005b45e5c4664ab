#include "features/lines/ink-lattice.h"

#include "base/ink-gather.h"

#define SPUR 2
#define STRONG_SHARE 0.3f
/* Set in a crack's kind while its edge is being judged. */
#define SEEN 0x80

INK_HOT static void
touch_row (const InkCrack *below, const InkCrack *above, const InkCrack *level, int width, guint8 *restrict touched)
{
  touched[0] = level[0].kind != 0;
  for (int x = 1; x < width; x++)
    touched[x] = (below[x - 1].kind | above[x - 1].kind | level[x - 1].kind | level[x].kind) != 0;
  touched[width] = level[width - 1].kind != 0;
}

static void
add_corners (GArray *corners, int y, gconstpointer data)
{
  const InkEdges    *edges   = data;
  const int          width   = edges->width;
  g_autofree guint8 *touched = g_new (guint8, width + 1);
  const InkCrack    *below   = edges->cracks[0] + (gsize) MIN (y, edges->height - 1) * width;
  const InkCrack    *above   = edges->cracks[0] + (gsize) MAX (y - 1, 0) * width;
  const InkCrack    *level   = edges->cracks[1] + (gsize) (y > 0 ? y - 1 : edges->height - 1) * width;

  touch_row (below, above, level, width, touched);
  for (const guint8 *hit = touched; (hit = memchr (hit, 1, touched + width + 1 - hit)); hit++)
    g_array_append_val (corners, ((InkCorner) { hit - touched, y }));
}

GArray *
ink_lattice_corners (const InkEdges *edges, const InkJob *job)
{
  return ink_gather (edges->height + 1, sizeof (InkCorner), add_corners, edges, job);
}

InkVec
ink_lattice_heading (const InkEdges *edges, InkCorner at, int way)
{
  const InkVec start = ink_corner_vec (at);

  at = ink_corner_next (at, way);
  for (int step = 1; step < 7; step++)
    {
      const int ways = ink_lattice_ways (edges, at) & ~(1 << ink_way_back (way));

      if (ways == 0 || (ink_ways_count (ways) > 1 && step > 3))
        break;
      way = ways & 1 << way ? way : ink_ways_first (ways);
      at  = ink_corner_next (at, way);
    }
  return ink_vec_unit (ink_vec_sub (ink_corner_vec (at), start));
}

typedef struct
{
  InkCrack *crack;
  InkCorner end;
} Reached;

/* A list that is appended to more often than a GArray could bear. */
typedef struct
{
  Reached *items;
  gsize    count, capacity;
} Flood;

static inline void
reach (Flood *flood, InkCrack *crack, InkCorner end)
{
  if (flood->count == flood->capacity)
    flood->items = g_renew (Reached, flood->items, flood->capacity = 2 * flood->capacity + 1024);
  crack->kind |= SEEN;
  flood->items[flood->count++] = (Reached) { crack, end };
}

/* Appends the cracks of @kind that are connected to @at. Returns how many of them are strong. */
static guint
gather (InkEdges *edges, InkCorner at, int kind, Flood *flood)
{
  guint strong = 0;

  for (gsize next = flood->count;; at = flood->items[next++].end)
    {
      for (int ways = ink_lattice_ways (edges, at); ways; ways &= ways - 1)
        {
          InkCrack *crack = ink_lattice_crack (edges, at, ink_ways_first (ways));

          if (crack && crack->kind == kind)
            {
              strong += crack->level >= INK_EDGE_STRONG;
              reach (flood, crack, ink_corner_next (at, ink_ways_first (ways)));
            }
        }
      if (next == flood->count)
        return strong;
    }
}

static void
erase_stretch (InkEdges *edges, InkCorner at, int way, int length)
{
  for (int ways = 1 << way; length-- > 0 && ways; ways = ink_lattice_ways (edges, at))
    {
      way                                      = ink_ways_first (ways);
      ink_lattice_crack (edges, at, way)->kind = INK_EDGE_NONE;
      at                                       = ink_corner_next (at, way);
    }
}

INK_HOT static void
sift_weak (const InkCrack *cracks, int count, guint8 *restrict weak)
{
  for (int x = 0; x < count; x++)
    weak[x] = (cracks[x].kind != 0) & (cracks[x].level < INK_EDGE_STRONG);
}

/* The lower right end of each weak crack in a row of pixels. */
static void
add_weak (GArray *list, int y, gconstpointer data)
{
  const InkEdges    *edges = data;
  g_autofree guint8 *weak  = g_new (guint8, edges->width);

  for (int axis = 0; axis < 2; axis++)
    {
      InkCrack *row = edges->cracks[axis] + (gsize) y * edges->width;

      sift_weak (row, edges->width, weak);
      for (const guint8 *hit = weak; (hit = memchr (hit, 1, weak + edges->width - hit)); hit++)
        g_array_append_val (list, ((Reached) { row + (hit - weak), { hit - weak + 1, y + 1 } }));
    }
}

void
ink_lattice_drop_weak (InkEdges *edges, const InkJob *job)
{
  g_autoptr (GArray) weak  = ink_gather (edges->height, sizeof (Reached), add_weak, edges, job);
  Flood              flood = { NULL };

  for (const Reached *seed = (Reached *) weak->data; seed < (Reached *) weak->data + weak->len; seed++)
    if (seed->crack->kind && ! (seed->crack->kind & SEEN))
      {
        const gsize first  = flood.count;
        const guint strong = gather (edges, seed->end, seed->crack->kind, &flood);

        for (gsize k = first; strong < STRONG_SHARE * (flood.count - first) && k < flood.count; k++)
          if (strong < 12 || flood.items[k].crack->level < INK_EDGE_STRONG)
            flood.items[k].crack->kind = INK_EDGE_NONE;
      }
  for (gsize k = 0; k < flood.count; k++)
    flood.items[k].crack->kind &= ~SEEN;
  g_free (flood.items);
}

/* The number of cracks from the loose end @at to a junction or the edge's other end, up to @most. */
static int
length_from (const InkEdges *edges, InkCorner at, int most)
{
  int length = 0;

  for (int ways = ink_lattice_ways (edges, at); length < most && ink_ways_count (ways) == 1; length++)
    {
      const int way = ink_ways_first (ways);

      at   = ink_corner_next (at, way);
      ways = ink_lattice_ways (edges, at) & ~(1 << ink_way_back (way));
    }
  return length;
}

static void
drop_spurs (InkEdges *edges, const GArray *corners)
{
  for (guint i = 0; i < corners->len; i++)
    {
      const InkCorner at   = g_array_index (corners, InkCorner, i);
      const int       ways = ink_lattice_ways (edges, at);

      if (ink_ways_count (ways) != 1 || ink_lattice_is_on_border (edges, at))
        continue;

      const int length = length_from (edges, at, SPUR + 1);

      if (length <= SPUR)
        erase_stretch (edges, at, ink_ways_first (ways), length);
    }
}

#define MOST_NEARBY 64

static gboolean
is_among (InkCorner corner, const InkCorner *corners, int count)
{
  while (count > 0 && (corners[count - 1].x != corner.x || corners[count - 1].y != corner.y))
    count--;
  return count > 0;
}

/* Gathers the corners that edges join to @at within @steps cracks. Returns their number. */
static int
gather_nearby (const InkEdges *edges, InkCorner at, int steps, InkCorner *found)
{
  int count = 1;

  found[0] = at;
  for (int step = 0, first = 0; step < steps && first < count; step++)
    for (const int end = count; first < end; first++)
      for (int ways = ink_lattice_ways (edges, found[first]); ways && count < MOST_NEARBY; ways &= ways - 1)
        {
          const InkCorner next = ink_corner_next (found[first], ink_ways_first (ways));

          if (! is_among (next, found, count))
            found[count++] = next;
        }
  return count;
}

/* The corner that the loose end @at had best be joined to, or @at itself. Other loose ends come before the sides of
 * edges, and what lies ahead before what lies aside. What is joined to it already would only make a tiny loop. */
static InkCorner
find_landing (const InkEdges *edges, InkCorner at, int way, int gap)
{
  InkCorner    nearby[MOST_NEARBY], best = at;
  int          count = 0;
  const InkVec ahead = ink_vec_scale (ink_lattice_heading (edges, at, way), -1);
  float        least = G_MAXFLOAT;

  for (int y = MAX (at.y - gap, 0); y <= MIN (at.y + gap, edges->height); y++)
    for (int x = MAX (at.x - gap, 0); x <= MIN (at.x + gap, edges->width); x++)
      {
        const InkCorner other    = { x, y };
        const InkVec    offset   = { x - at.x, y - at.y };
        const float     distance = ink_vec_length (offset), forward = ink_vec_dot (offset, ahead);

        if (distance == 0 || distance > gap + 0.3f || forward < (distance < 1.5f ? -0.75f : 0.5f) * distance)
          continue;

        const int   degree = ink_ways_count (ink_lattice_ways (edges, other));
        const float cost   = (2 * distance - forward) * (degree == 1 ? 0.5f : 1);

        if (cost >= least || (degree == 0 && ! ink_lattice_is_on_border (edges, other)) || (degree != 1 && forward < 0))
          continue;
        count = count ? count : gather_nearby (edges, at, gap + 9, nearby);
        if (distance <= count + 0.3f && ! is_among (other, nearby, count))
          {
            least = cost;
            best  = other;
          }
      }
  return best;
}

static void
close_gaps (InkEdges *edges, const GArray *corners, int gap)
{
  for (guint i = 0; i < corners->len; i++)
    {
      const InkCorner from = g_array_index (corners, InkCorner, i);
      const int       ways = ink_lattice_ways (edges, from);

      if (ink_ways_count (ways) != 1 || ink_lattice_is_on_border (edges, from))
        continue;

      const InkCrack  last   = *ink_lattice_crack (edges, from, ink_ways_first (ways));
      const InkCorner to     = find_landing (edges, from, ink_ways_first (ways), gap);
      const int       across = abs (to.x - from.x), down = abs (to.y - from.y);

      for (InkCorner at = from; at.x != to.x || at.y != to.y;)
        {
          const gboolean sideways = (2 * abs (at.x - from.x) + 1) * down < (2 * abs (at.y - from.y) + 1) * across;
          const int      way      = sideways ? (to.x > at.x ? 0 : 2) : (to.y > at.y ? 1 : 3);
          InkCrack      *crack    = ink_lattice_crack (edges, at, way);

          if (crack && ! crack->kind)
            *crack = last;
          at = ink_corner_next (at, way);
        }
    }
}

void
ink_lattice_tidy (InkEdges *edges, int gap, const InkJob *job)
{
  g_autoptr (GArray) corners = ink_lattice_corners (edges, job);

  /* Steps of one pixel are closed first, so that a slanted crease is judged as a whole. */
  close_gaps (edges, corners, 1);
  ink_lattice_drop_weak (edges, job);
  if (ink_job_canceled (job))
    return;
  drop_spurs (edges, corners);
  close_gaps (edges, corners, gap);
  drop_spurs (edges, corners);
}
