/* Thinning after Guo and Hall, "Parallel Thinning with Two-Subiteration Algorithms" (1989). */
#include "features/lines/ink-spine.h"

/* A shape is thinned at three times its size, unless a unit has more pixels than this or its box more than that. */
#define SHARP_UNIT 1.6f
#define LARGE_BOX 10000

/* In units: how far to either side of the spine its width is measured. */
#define REACH 5

typedef struct
{
  const InkPlane *cover;
  float           unit;
  int             zoom, width;
  guint8         *set;      /* For each pixel. */
  guint8         *walked;   /* The same: a bit for each way. */
  int             steps[8]; /* To its neighbors, clockwise from the one above. */
} Work;

static guint
neighbors (const Work *work, int pixel)
{
  guint bits = 0;

  for (int k = 0; k < 8; k++)
    bits |= (guint) work->set[pixel + work->steps[k]] << k;
  return bits;
}

static gboolean
may_go (guint bits, int turn)
{
  const guint twice = bits | bits << 8, pairs = twice | twice >> 1, side = twice >> (turn ? 0 : 4);
  const int   fewer = MIN (__builtin_popcount (pairs & 0x55), __builtin_popcount (pairs & 0xaa));

  return __builtin_popcount (~twice & pairs >> 1 & 0x55) == 1 && fewer >= 2 && fewer <= 3 &&
         ! ((side & 3 || ! (side & 8)) && side & 4);
}

/* Takes from @pixels those that are not on the spine. */
static void
thin (const Work *work, GArray *pixels)
{
  int *list = (int *) pixels->data;

  for (int turn = 0, idle = 0; idle < 2; turn = ! turn)
    {
      guint left = 0;

      for (guint i = 0; i < pixels->len; i++)
        list[i] = may_go (neighbors (work, list[i]), turn) ? -list[i] : list[i];
      for (guint i = 0; i < pixels->len; i++)
        if (list[i] < 0)
          work->set[-list[i]] = 0;
        else
          list[left++] = list[i];
      idle = left == pixels->len ? idle + 1 : 0;
      g_array_set_size (pixels, left);
    }
}

/* Without the diagonal ways that only cut a corner. */
static guint
ways_of (const Work *work, int pixel)
{
  const guint bits = neighbors (work, pixel), straight = bits & 0x55;

  return bits & ~(straight << 1 | straight >> 1 | straight << 7);
}

static InkLink
link_at (const Work *work, int pixel)
{
  const int row = pixel / work->width;

  return (InkLink) { .at = { (pixel % work->width + 0.5f) / work->zoom, (row + 0.5f) / work->zoom } };
}

/* The cover across the line, as far as the shape goes, or up to the dip before its next stroke. */
static float
width_at (const Work *work, InkVec at, InkVec tangent)
{
  float halves[2] = { 0 }, last = 0;

  for (int side = 0; side < 2; side++)
    for (int k = 0; k < 2 * REACH * work->unit; k++)
      {
        const float cover =
            ink_plane_sample (work->cover, ink_vec_step (at, ink_vec_right (tangent), (side - 0.5f) * (k + 0.5f)), 0);

        if (cover < 0.25f || (cover > last + 0.03f && k > 2))
          break;
        halves[side] += cover / 2;
        last = cover;
      }
  /* At a junction, one side runs into another stroke. */
  return ink_min (halves[0] + halves[1], 2.4f * ink_min (halves[0], halves[1]));
}

static void
add_line (const Work *work, InkChains *spine, GArray *links, int free_ends)
{
  InkLink  *line  = (InkLink *) links->data;
  const int count = links->len;
  float     mean  = 0;
  int       kept  = 0;

  for (int round = 0; round < 3 * work->zoom; round++)
    for (int n = 1; n + 1 < count; n++)
      line[n].at = ink_vec_mix (line[n].at, ink_vec_mix (line[n - 1].at, line[n + 1].at, 0.5f), 0.5f);
  for (int n = 0; n < count; n++)
    {
      line[n].weight = width_at (work, line[n].at,
                                 ink_vec_unit (ink_vec_sub (line[MIN (n + 1, count - 1)].at, line[MAX (n - 1, 0)].at)));
      mean += line[n].weight / count;
    }
  /* A spur comes from a bump on the shape's border. */
  if (free_ends == 1 && count < 0.7f * mean * work->zoom)
    return;
  for (int n = 0; n < count; n++)
    if (n % work->zoom == 0 || n + 1 == count)
      line[kept++] = (InkLink) { line[n].at, .weight = ink_mix (ink_min (line[n].weight, 1.3f * mean), mean, 0.4f) };
  ink_chains_add (spine, (InkChain) { .count = kept, .meets = { TRUE, TRUE }, .filled = TRUE }, line);
}

static void
walk (const Work *work, InkChains *spine, int pixel, int way)
{
  g_autoptr (GArray) links     = g_array_new (FALSE, FALSE, sizeof (InkLink));
  const int          free_ends = __builtin_popcount (ways_of (work, pixel)) == 1;
  InkLink            link      = link_at (work, pixel);
  guint              ways;

  g_array_append_val (links, link);
  do
    {
      work->walked[pixel] |= 1 << way;
      pixel += work->steps[way];
      work->walked[pixel] |= 1 << (way ^ 4);
      link = link_at (work, pixel);
      g_array_append_val (links, link);
      ways = ways_of (work, pixel);
      way  = __builtin_ctz ((ways & ~work->walked[pixel]) | 0x100);
    }
  while (way < 8 && __builtin_popcount (ways) == 2);
  add_line (work, spine, links, free_ends + (__builtin_popcount (ways) == 1));
}

InkChains *
ink_spine_find (const InkPlane *cover, float level, float unit)
{
  const int zoom = unit > SHARP_UNIT || ink_plane_pixels (cover) > LARGE_BOX ? 1 : 3, width = cover->width * zoom,
            height          = cover->height * zoom;
  g_autofree guint8 *set    = g_new0 (guint8, 2 * (gsize) width * height);
  const Work         work   = { cover,
                                unit,
                                zoom,
                                width,
                                set,
                                set + (gsize) width * height,
                                { -width, 1 - width, 1, width + 1, width, width - 1, -1, -1 - width } };
  g_autoptr (GArray) pixels = g_array_new (FALSE, FALSE, sizeof (int));
  InkChains         *spine  = ink_chains_new ();

  for (int y = 1; y + 1 < height; y++)
    for (int x = 1, pixel = y * width + 1; x + 1 < width; x++, pixel++)
      if (*ink_plane_at (cover, x / zoom, y / zoom) > 0 &&
          ink_plane_sample (cover, link_at (&work, pixel).at, 0) > level)
        {
          set[pixel] = 1;
          g_array_append_val (pixels, pixel);
        }
  thin (&work, pixels);
  /* Lines with ends come first; what is left then are loops. */
  for (int loops = 0; loops < 2; loops++)
    for (const int *pixel = (int *) pixels->data; pixel < (int *) pixels->data + pixels->len; pixel++)
      for (int way = 0; way < 8; way++)
        if (ways_of (&work, *pixel) & ~work.walked[*pixel] & 1 << way &&
            (loops || __builtin_popcount (ways_of (&work, *pixel)) != 2))
          walk (&work, spine, *pixel, way);
  return spine;
}
