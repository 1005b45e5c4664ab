#include "features/ink-unlight.h"

#include "base/ink-survey.h"

/* What is darker than this counts as a dark color, and not as more shade. */
#define MOST_SHADE 0.5f

/* Reflected light tints a shadow until nothing lit is like it. So what is darker than this share of the picture's
 * light surfaces counts as shaded in any case, by this much. */
#define DIM 0.7f
#define DIM_SHARE 0.6f

/* The lit brightness of a pixel is that of the brightest pixels of like tint nearby. They are gathered in a bilateral
 * grid (Paris and Durand 2006) over position and tint. */
#define BINS 14
#define GRID_LINES 11

typedef struct
{
  int    size[4]; /* Rows, columns, and the two axes of tint. */
  float  cell;
  float *sums; /* For each node, weighted brightness and weight. */
} Grid;

static float
brightness_of (InkRgb color)
{
  return 0.5f * (ink_rgb_max (color) + ink_rgb_luma (color));
}

/* Near gray the bins are finer, since pale colors differ little. */
static float
bin_of (float tint)
{
  return (BINS - 1.001f) * (0.5f + 0.5f * ink_clamp (1.25f * tint / (fabsf (tint) + 0.2f), -1, 1));
}

static inline InkVec
bins_of (InkRgb color)
{
  const InkRgb tint = ink_rgb_tint (color);

  return (InkVec) { bin_of (0.8f * (tint.r - tint.b)), bin_of (1.4f * tint.g - 1.4f / 3) };
}

static float *
node_at (const Grid *grid, int row, int column, int a, int b)
{
  return grid->sums + 2 * (((row * grid->size[1] + column) * BINS + a) * BINS + b);
}

static void
blur_grid (Grid *grid)
{
  const int total = 2 * grid->size[0] * grid->size[1] * BINS * BINS;

  for (int axis = 3, stride = 2; axis >= 0; stride *= grid->size[axis--])
    {
      g_autofree float *before = g_memdup2 (grid->sums, total * sizeof (float));
      const float       spread = axis < 2 ? 0.5f : 0.2f;

      for (int first = 0; first < total; first += stride * grid->size[axis])
        for (int place = 0; place < grid->size[axis]; place++)
          for (int i = first + place * stride; i < first + (place + 1) * stride; i++)
            grid->sums[i] += spread * ((place > 0 ? before[i - stride] : 0) +
                                       (place + 1 < grid->size[axis] ? before[i + stride] : 0));
    }
}

static Grid
gather (const InkPlane *colors)
{
  const float cell =
      ink_max ((float) MIN (colors->width, colors->height) / GRID_LINES, MAX (colors->width, colors->height) / 64.0f);
  Grid      grid = { { (int) (colors->height / cell) + 2, (int) (colors->width / cell) + 2, BINS, BINS }, cell };
  const int step = ink_survey_step (colors->width, colors->height, 100000);

  grid.sums = g_new0 (float, 2 * grid.size[0] * grid.size[1] * BINS * BINS);
  for (int y = 0; y < colors->height; y += step)
    for (int x = 0; x < colors->width; x += step)
      if (ink_plane_at (colors, x, y)[3] > 0)
        {
          const InkRgb color      = ink_rgb_at (ink_plane_at (colors, x, y));
          const InkVec bins       = bins_of (color);
          const float  brightness = brightness_of (color),
                      weight      = ink_square (ink_square (ink_square (brightness))) + 1e-9f;
          float *node = node_at (&grid, (int) (y / cell + 0.5f), (int) (x / cell + 0.5f), (int) (bins.x + 0.5f),
                                 (int) (bins.y + 0.5f));

          node[0] += weight * brightness;
          node[1] += weight;
        }
  blur_grid (&grid);
  for (float *node = grid.sums; node < node_at (&grid, grid.size[0], 0, 0, 0); node += 2)
    {
      /* From here on a node counts by whether it holds anything, and no longer by how bright that is. */
      const float present = node[1] > 0;

      node[0] = present * node[0] / ink_max (node[1], 1e-20f);
      node[1] = present;
    }
  return grid;
}

/* @slice is the grid interpolated to one row of pixels. This gives two nodes, between which the second bin lies. */
static inline InkFour
nodes_around (const float *slice, float column, InkVec bins)
{
  const int      c = (int) column, a = (int) bins.x;
  const InkFour *left  = (const InkFour *) (slice + 2 * ((c * BINS + a) * BINS + (int) bins.y)),
                *right = left + BINS * BINS / 2;

  return (c + 1 - column) * ((a + 1 - bins.x) * left[0] + (bins.x - a) * left[BINS / 2]) +
         (column - c) * ((a + 1 - bins.x) * right[0] + (bins.x - a) * right[BINS / 2]);
}

static float
find_brightest (const InkPlane *render, InkShot *shot)
{
  g_autoptr (GArray) values = ink_survey_new ();

  for (gsize i = 0; i < ink_plane_pixels (render); i += ink_plane_pixels (render) / 4000 | 1)
    if (render->data[4 * i + 3] > 0)
      ink_survey_add (values, ink_rgb_max (ink_rgb_at (render->data + 4 * i)));
  return ink_shot_settle (shot, "brightest", 0, ink_survey_quantile (values, 0.95f, 1));
}

InkPlane *
ink_unlight (const InkPlane *render, InkShot *shot, const InkJob *job)
{
  InkPlane   *colors     = ink_plane_copy (render);
  const Grid  grid       = gather (render);
  const int   slice_size = 2 * grid.size[1] * BINS * BINS;
  const float dim        = DIM * find_brightest (render, shot);

  INK_PARALLEL_FOR (job, y, colors->height)
    {
      const int         row   = (int) (y / grid.cell);
      const float      *upper = node_at (&grid, row, 0, 0, 0), *lower = upper + slice_size, down = y / grid.cell - row;
      g_autofree float *slice = g_new0 (float, slice_size);

      for (int i = 0; i < slice_size; i++)
        slice[i] = ink_mix (upper[i], lower[i], down);
      for (int x = 0; x < colors->width; x++)
        {
          InkRgb       *color = (InkRgb *) ink_plane_at (colors, x, y);
          const InkVec  bins  = bins_of (*color);
          const InkFour nodes = nodes_around (slice, x / grid.cell, bins);
          const float   share = bins.y - (int) bins.y, own = brightness_of (*color) + 1e-6f;
          const float   found =
              ink_max (ink_mix (nodes[0], nodes[2], share) / (ink_mix (nodes[1], nodes[3], share) + 1e-9f), own);

          *color = ink_rgb_scale (
              *color, ink_min (ink_max (found, ink_mix (found, dim, DIM_SHARE)) / own, 1 / (1 - MOST_SHADE)));
        }
    }
  g_free (grid.sums);
  return colors;
}
