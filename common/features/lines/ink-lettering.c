/* A shape is thin if a closing fills it, or an opening takes it away. */
#include "features/lines/ink-lettering.h"

#include "features/ink-focus.h"
#include "features/lines/ink-spine.h"

/* In units: half the width of the widest stroke, and the least length of a shape. */
#define REACH 4
#define LEAST_SHAPE 4

/* Of 255: how far a shape must differ from its ground at its starkest, and anywhere. */
#define STARK 52
#define FAINT 22

/* A pixel belongs to a shape if it lies this share of the way from the ground to the starkest one near it. */
#define COVERED 0.48f

/* A shape with more than this share of its pixels beside an edge is the rim of something. */
#define RIM 0.3f

/* Light shapes are drawn as dark ones, but more lightly. */
#define LIGHT_WEIGHT 0.7f

/* A shape is taken for a dark one, unless the mean is this much nearer to the dark. */
#define DARK_BIAS 1.3f

/* How much of a pixel's difference from each neighbor is added to it. */
#define SHARPENING 0.2f

/* The starkest shape is drawn this much as wide as it is, since ink is darker than its blurred rim. */
#define WEIGHT 0.85f

/* A shape within a soft band of this strength is a hair of it, unless it is so many times as stark as it must be. */
#define BAND 0.06f
#define NO_HAIR 3

/* How far the ground beside a shape may be covered; and the share of that in a color pass, which has noise. */
#define HAZE 0.15f
#define NOISY 0.6f

/* The faintest shape must be so many times as long as one that is so many times as stark. */
#define FAINT_LENGTH 6
#define SURE 2.2f

/* In units: a shape that is no larger, with no other this near, is dirt. */
#define SPECK 12
#define NEIGHBORS 14

/* In units: how far around a shape nothing else is looked for. */
#define CLEARANCE 8

enum
{
  DARK = 1,
  LIGHT,
  TAKEN
};

typedef struct
{
  const InkLineSearch *search;
  int                  width, height;
  guint8              *signs;  /* For each pixel: 0, or one of the above. */
  guint8              *covers; /* How far it is covered. */
  guint8              *depths; /* How far it differs from its ground. */
  guint8              *sides;  /* Whether a shape there would be dark or light. */
  const InkPlane      *bands;
} Work;

INK_HOT static void
take_extreme (guint8 *restrict row, const guint8 *restrict other, int count, gboolean greatest)
{
  for (int x = 0; greatest && x < count; x++)
    row[x] = MAX (row[x], other[x]);
  for (int x = 0; ! greatest && x < count; x++)
    row[x] = MIN (row[x], other[x]);
}

/* The @greatest value within a square around each pixel, or the least. */
static guint8 *
extremes (const Work *work, const guint8 *values, int reach, gboolean greatest)
{
  guint8   *result = g_new0 (guint8, (gsize) work->width * work->height);
  const int width  = work->width;

  INK_PARALLEL_FOR (work->search->job, y, work->height)
    {
      g_autofree guint8 *column = g_memdup2 (values + (gsize) y * width, width);
      guint8            *row    = result + (gsize) y * width;

      for (int other = MAX (y - reach, 0); other <= y + reach && other < work->height; other++)
        take_extreme (column, values + (gsize) other * width, width, greatest);
      memcpy (row, column, width);
      for (int shift = 1; shift <= reach && shift < width; shift++)
        {
          take_extreme (row, column + shift, width - shift, greatest);
          take_extreme (row + shift, column, width - shift, greatest);
        }
    }
  return result;
}

/* How much darker a pixel is than its neighbors. It parts strokes that the renderer's filter has run together. */
static int
sharpness_at (const Work *work, const guint8 *lightness, int x, int y)
{
  const int reach = MAX (1, (int) work->search->unit);
  int       sum   = -9 * lightness[(gsize) y * work->width + x];

  for (int row = y - reach; row <= y + reach; row += reach)
    for (int column = x - reach; column <= x + reach; column += reach)
      sum += lightness[(gsize) CLAMP (row, 0, work->height - 1) * work->width + CLAMP (column, 0, work->width - 1)];
  return sum;
}

/* The gaps between dark letters are thin too, so the ground is whichever side the mean lies on. */
static void
mark_pixels (const Work *work, const guint8 *lightness, const InkPlane *mean)
{
  const int          reach = MAX (1, (int) lroundf (REACH * work->search->unit)), step = work->search->grid->step;
  g_autofree guint8 *most = extremes (work, lightness, reach, TRUE), *least = extremes (work, lightness, reach, FALSE);
  g_autofree guint8 *closed = extremes (work, most, reach, FALSE), *opened = extremes (work, least, reach, TRUE);

  INK_PARALLEL_FOR (work->search->job, y, work->height)
    for (int x = 0; x < work->width; x++)
      {
        const gsize i = (gsize) y * work->width + x;

        if (closed[i] - opened[i] < FAINT)
          continue;

        const float    middle = 255 * *ink_plane_at (mean, x / step, y / step);
        const gboolean dark   = closed[i] - middle < DARK_BIAS * (middle - opened[i]);
        const int      depth  = dark ? closed[i] - lightness[i] : lightness[i] - opened[i],
                  starkest    = dark ? closed[i] - least[i] : most[i] - opened[i];

        work->covers[i] = ink_to_byte (
            (depth + (dark ? 1 : -1) * SHARPENING *
                         (4 * depth > starkest && work->search->scene->albedo && ! work->search->scene->exact
                              ? sharpness_at (work, lightness, x, y)
                              : 0)) /
            MAX (starkest, STARK));
        work->depths[i] = depth;
        work->sides[i]  = dark ? DARK : LIGHT;
        if (work->covers[i] > 255 * COVERED && (dark ? middle - lightness[i] : lightness[i] - middle) > FAINT / 2.0f &&
            (dark || work->search->scene->albedo))
          work->signs[i] = work->sides[i];
      }
}

typedef struct
{
  guint   first, count; /* Among all shapes' pixels. */
  int     sign;
  InkRect box;
  float   weight;
} Shape;

static gboolean
touches_edge (const InkEdges *edges, int x, int y)
{
  for (int axis = 0; axis < 2; axis++)
    for (int k = MAX (-2, -(axis ? y : x)); k < 2 && (axis ? y + k < edges->height : x + k < edges->width); k++)
      if (edges->cracks[axis][(gsize) (y + k * axis) * edges->width + x + k * ! axis].kind)
        return TRUE;
  return FALSE;
}

/* How far the ground beside a pixel is covered too. That of a letter is clean, and that of a tuft of fur is not. */
static int
haze_at (const Work *work, int x, int y, int sign)
{
  const int reach = 2 + (int) work->search->unit;
  int       haze = 0, count = 0;

  for (int way = 0; way < 4; way++)
    {
      const int column = CLAMP (x + reach * (int) ink_vec_way (way).x, 0, work->width - 1),
                row    = CLAMP (y + reach * (int) ink_vec_way (way).y, 0, work->height - 1);
      const gsize i    = (gsize) row * work->width + column;

      haze += work->signs[i] || work->sides[i] != sign ? 0 : work->covers[i];
      count += ! work->signs[i];
    }
  return count ? haze / count : 0;
}

/* Appends the pixels of the shape that holds @start. Returns whether it is worth drawing. */
static gboolean
gather_shape (const Work *work, guint32 start, GArray *pixels, Shape *shape)
{
  int left = G_MAXINT, top = G_MAXINT, right = 0, bottom = 0, starkest = 0, rim = 0, haze = 0;

  const int step = work->search->grid->step;
  float     band = 0;

  *shape             = (Shape) { pixels->len, 0, work->signs[start] };
  work->signs[start] = TAKEN;
  g_array_append_val (pixels, start);
  for (; shape->first + shape->count < pixels->len; shape->count++)
    {
      const guint32 i = g_array_index (pixels, guint32, shape->first + shape->count);
      const int     x = i % work->width, y = i / work->width;

      left = MIN (left, x), right = MAX (right, x), top = MIN (top, y), bottom = MAX (bottom, y);
      starkest = MAX (starkest, work->depths[i]);
      haze += haze_at (work, x, y, shape->sign);
      band += ink_vec_length (*(const InkVec *) ink_plane_at (work->bands, x / step, y / step));
      rim += touches_edge (work->search->grid->fine, x, y);
      for (int row = MAX (y - 1, 0); row <= y + 1 && row < work->height; row++)
        for (int column = MAX (x - 1, 0); column <= x + 1 && column < work->width; column++)
          {
            const guint32 next = (guint32) row * work->width + column;

            if (work->signs[next] == shape->sign)
              {
                work->signs[next] = TAKEN;
                g_array_append_val (pixels, next);
              }
          }
    }
  shape->box = (InkRect) { left - 2, top - 2, right - left + 5, bottom - top + 5 };

  shape->weight = WEIGHT * sqrtf (starkest / 255.0f) * (shape->sign == LIGHT ? LIGHT_WEIGHT : 1);

  /* The fainter it is, the longer it must be. */
  const float length = hypotf (right - left + 1, bottom - top + 1) *
                       ink_focus_at (work->search->detail, work->search->unit, (InkVec) { left, top });

  const gboolean is_hair = band > BAND * shape->count && starkest < NO_HAIR * STARK;

  /* In a render's color, a fainter one may be a thin shadow. */
  const int least = ! work->search->scene->albedo && work->search->scene->has_depth ? 2 * STARK : STARK;

  return ! is_hair && starkest >= least && rim < RIM * shape->count &&
         haze < 255 * HAZE * (work->search->scene->albedo ? 1 : NOISY) * shape->count &&
         length >= ink_max (LEAST_SHAPE * work->search->unit, 3) *
                       ink_mix (FAINT_LENGTH, 1, ink_smoothstep (STARK, SURE * STARK, starkest));
}

static InkChains *
draw_shape (const Work *work, const Shape *shape, const guint32 *pixels)
{
  g_autoptr (InkPlane) cover = ink_plane_new (shape->box.width, shape->box.height, 1);

  /* Its fringe tells where between two pixels its border lies. */
  for (guint n = 0; n < shape->count; n++)
    for (int k = 0; k < 9; k++)
      {
        const int   x = (int) (pixels[n] % work->width) + k % 3 - 1, y = (int) (pixels[n] / work->width) + k / 3 - 1;
        const gsize i = (gsize) CLAMP (y, 0, work->height - 1) * work->width + CLAMP (x, 0, work->width - 1);

        if (work->sides[i] == shape->sign && (k == 4 || work->covers[i] <= 255 * COVERED))
          *ink_plane_at (cover, x - shape->box.x, y - shape->box.y) = work->covers[i] / 255.0f;
      }

  InkChains *spine = ink_spine_find (cover, COVERED, work->search->unit);

  for (InkLink *link = (InkLink *) spine->links->data; link < (InkLink *) spine->links->data + spine->links->len;
       link++)
    *link = (InkLink) { ink_vec_add (link->at, (InkVec) { shape->box.x, shape->box.y }), INK_EDGE_MARKING,
                        INK_EDGE_STRONG + 32, 1,
                        .weight = link->weight * shape->weight / (INK_FILL_WIDTH * work->search->unit) };
  return spine;
}

static void
clear_around (const Work *work, guint32 pixel, InkPlane *field)
{
  const int step = work->search->grid->step, reach = (int) ceilf (CLEARANCE * work->search->unit / step);
  const int x = pixel % work->width / step, y = pixel / work->width / step, left = MAX (x - reach, 0);

  for (int row = MAX (y - reach, 0); row <= y + reach && row < field->height; row++)
    memset (ink_plane_at (field, left, row), 0,
            sizeof (float) * field->channels * (MIN (x + reach + 1, field->width) - left));
}

/* A letter has neighbors. Shapes are in the order of their tops. */
static gboolean
is_speck (const GArray *shapes, int index, float unit)
{
  const InkRect own   = g_array_index (shapes, Shape, index).box;
  const float   reach = NEIGHBORS * unit;

  if (MAX (own.width, own.height) - 4 > SPECK * unit)
    return FALSE;
  for (int way = -1; way < 2; way += 2)
    for (int k = index + way;
         k >= 0 && k < (int) shapes->len && abs (g_array_index (shapes, Shape, k).box.y - own.y) < 3 * reach; k += way)
      {
        const InkRect shared = ink_rect_intersect (
            g_array_index (shapes, Shape, k).box,
            (InkRect) { own.x - reach, own.y - reach, own.width + 2 * reach, own.height + 2 * reach });

        if (shared.width > 0 && shared.height > 0)
          return FALSE;
      }
  return TRUE;
}

void
ink_lettering_find (const InkLineSearch *search, const guint8 *lightness, const InkPlane *mean, InkPlane *borders,
                    InkPlane *bands)
{
  const gsize        count  = (gsize) search->scene->width * search->scene->height;
  g_autofree guint8 *bytes  = g_new0 (guint8, 4 * count);
  const Work         work   = { search,        search->scene->width, search->scene->height, bytes,
                                bytes + count, bytes + 2 * count,    bytes + 3 * count,     bands };
  g_autoptr (GArray) pixels = g_array_new (FALSE, FALSE, sizeof (guint32)),
                     shapes = g_array_new (FALSE, FALSE, sizeof (Shape));
  Shape shape;

  mark_pixels (&work, lightness, mean);
  for (guint32 i = 0; i < count; i++)
    if (work.signs[i] && work.signs[i] != TAKEN)
      {
        if (gather_shape (&work, i, pixels, &shape))
          g_array_append_val (shapes, shape);
        else
          g_array_set_size (pixels, shape.first);
      }

  g_autofree InkChains **spines = g_new0 (InkChains *, shapes->len + 1);

  INK_PARALLEL_FOR (search->job, i, shapes->len)
    if (! is_speck (shapes, i, search->unit))
      spines[i] = draw_shape (&work, &g_array_index (shapes, Shape, i),
                              &g_array_index (pixels, guint32, g_array_index (shapes, Shape, i).first));
  for (guint i = 0; i < shapes->len; i++)
    if (spines[i])
      {
        ink_chains_add_all (search->chains, spines[i]);
        ink_claims_add_chains (search->claims, spines[i]);
        ink_chains_free (spines[i]);
      }
  for (guint i = 0; i < 2 * pixels->len; i++)
    clear_around (&work, g_array_index (pixels, guint32, i / 2), i % 2 ? borders : bands);
}
