#include "features/ink-shapes.h"

#include "base/ink-sets.h"

/* Beyond the map. */
#define OUTSIDE 255

/* A stretch of one row with one label. */
typedef struct
{
  int    row, from, to;
  guint  size, largest; /* Of a patch's first run: its pixels, and those of its largest neighbor. */
  guint8 label, next;   /* The second is that neighbor's. */
} Run;

static GArray *
find_runs (const InkLabels *map)
{
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (Run));

  for (int y = 0; y < map->height; y++)
    {
      const guint8 *row = map->labels + (gsize) y * map->width;

      for (int from = 0, to = 1; to <= map->width; to++)
        if (to == map->width || row[to] != row[from])
          {
            g_array_append_val (runs, ((Run) { y, from, to, .label = row[from], .next = row[from] }));
            from = to;
          }
    }
  return runs;
}

typedef void (*Meeting) (Run *runs, guint32 *parents, guint one, guint other);

static void
for_each_touch (GArray *all, guint32 *parents, Meeting meet)
{
  Run *runs = (Run *) all->data;

  for (guint i = 0, above = 0; i < all->len; i++)
    {
      if (runs[i].from > 0)
        meet (runs, parents, i - 1, i);
      while (runs[above].row < runs[i].row - 1 || (runs[above].row < runs[i].row && runs[above].to <= runs[i].from))
        above++;
      for (guint k = above; runs[k].row < runs[i].row && runs[k].from < runs[i].to; k++)
        meet (runs, parents, k, i);
    }
}

static void
join_alike (Run *runs, guint32 *parents, guint one, guint other)
{
  if (runs[one].label == runs[other].label)
    ink_sets_join (parents, one, other);
}

static void
note_neighbors (Run *runs, guint32 *parents, guint one, guint other)
{
  Run *const patches[] = { &runs[ink_sets_root (parents, one)], &runs[ink_sets_root (parents, other)] };

  for (int k = 0; k < 2; k++)
    if (patches[! k]->size > MAX (patches[k]->largest, patches[k]->size))
      {
        patches[k]->largest = patches[! k]->size;
        patches[k]->next    = patches[! k]->label;
      }
}

void
ink_shapes_tidy (const InkLabels *map, guint least)
{
  g_autoptr (GArray)  all     = find_runs (map);
  Run                *runs    = (Run *) all->data;
  g_autofree guint32 *parents = g_new0 (guint32, all->len + 1);

  ink_sets_start (parents, all->len);
  for_each_touch (all, parents, join_alike);
  for (guint i = 0; i < all->len; i++)
    runs[ink_sets_root (parents, i)].size += runs[i].to - runs[i].from;
  for_each_touch (all, parents, note_neighbors);
  for (guint i = 0; i < all->len; i++)
    if (runs[ink_sets_root (parents, i)].size < least)
      memset (map->labels + (gsize) runs[i].row * map->width + runs[i].from, runs[ink_sets_root (parents, i)].next,
              runs[i].to - runs[i].from);
}

static inline int
label_at (const InkLabels *map, int x, int y)
{
  return x < 0 || y < 0 || x >= map->width || y >= map->height ? OUTSIDE : map->labels[(gsize) y * map->width + x];
}

/* A corner of pixels on a border. One is pinned where more than two shapes meet, or on the map's frame. */
typedef struct
{
  int x, y;
  int slack; /* How many steps it is from the nearest pinned one. */
} Corner;

/* Clockwise from the right; and the pixels around a corner that lie ahead on the right of each way. */
static const int ways[4][2]  = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } },
                 ahead[4][2] = { { 0, 0 }, { -1, 0 }, { -1, -1 }, { 0, -1 } };

/* Starts to the right, along the top of pixel (@x, @y). Marks the pixels whose tops it has passed. */
static void
follow (const InkLabels *map, int x, int y, int reach, guint8 *passed, GArray *corners)
{
  const int label  = label_at (map, x, y);
  Corner    corner = { x, y };
  int       way    = 0;

  g_array_set_size (corners, 0);
  do
    {
      int around[4], changes = 0;

      if (way == 0)
        passed[(gsize) corner.y * map->width + corner.x] = TRUE;
      corner.x += ways[way][0];
      corner.y += ways[way][1];
      for (int k = 0; k < 4; k++)
        around[k] = label_at (map, corner.x + ahead[k][0], corner.y + ahead[k][1]);
      for (int k = 0; k < 4; k++)
        changes += around[k] != around[(k + 1) % 4];
      corner.slack = changes > 2 || around[0] == OUTSIDE || around[2] == OUTSIDE ? 0 : reach;
      g_array_append_val (corners, corner);
      way = around[way] != label ? (way + 1) % 4 : around[(way + 3) % 4] == label ? (way + 3) % 4 : way;
    }
  while (corner.x != x || corner.y != y || way != 0);
}

static Corner *
corner_at (const GArray *corners, int n)
{
  const int count = corners->len;

  return &g_array_index (corners, Corner, n < 0 ? n + count : n >= count ? n - count : n);
}

/* The mean is taken in whole numbers, and so is the same from either side of the border. */
static InkVec
smooth_at (const GArray *corners, int n)
{
  const int slack = corner_at (corners, n)->slack;
  gint64    x = 0, y = 0;

  for (int k = -slack; k <= slack; k++)
    {
      x += (gint64) (slack + 1 - abs (k)) * corner_at (corners, n + k)->x;
      y += (gint64) (slack + 1 - abs (k)) * corner_at (corners, n + k)->y;
    }
  return (InkVec) { (float) ((double) x / ((slack + 1) * (slack + 1))),
                    (float) ((double) y / ((slack + 1) * (slack + 1))) };
}

static void
add_border (InkMarks *borders, const GArray *corners, guint8 label, GArray *points)
{
  const int count   = corners->len;
  gboolean  is_free = TRUE;

  /* A small loop would shrink to nothing. */
  for (int n = 0; n < count; n++)
    is_free &= corner_at (corners, n)->slack > 0;
  for (int n = 0; is_free && n < count; n++)
    corner_at (corners, n)->slack = MIN (corner_at (corners, n)->slack, count / 8);
  for (int n = 0; n < 2 * count; n++)
    corner_at (corners, n)->slack = MIN (corner_at (corners, n)->slack, corner_at (corners, n - 1)->slack + 1);
  for (int n = 2 * count - 2; n >= 0; n--)
    corner_at (corners, n)->slack = MIN (corner_at (corners, n)->slack, corner_at (corners, n + 1)->slack + 1);
  g_array_set_size (points, 0);
  for (int n = 0; n <= count; n++)
    g_array_append_val (points, ((InkPoint) { smooth_at (corners, n < count ? n : 0), 0, 1 }));
  ink_marks_add (borders, (InkStroke) { .closed = TRUE, .sort = label }, (InkPoint *) points->data, points->len);
}

InkMarks *
ink_shapes_trace (const InkLabels *map, int reach, const InkJob *job)
{
  g_autofree guint8 *passed  = g_new0 (guint8, (gsize) map->width * map->height);
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (Corner)), points = ink_points_new ();
  InkMarks          *borders = ink_marks_new ();

  for (int y = 0; y < map->height && ! ink_job_canceled (job); y++)
    for (gsize x = 0, i = (gsize) y * map->width; x < (gsize) map->width; x++, i++)
      if (map->labels[i] && (y == 0 || map->labels[i - map->width] != map->labels[i]) && ! passed[i])
        {
          follow (map, x, y, reach, passed, corners);
          add_border (borders, corners, map->labels[i], points);
        }
  return borders;
}
