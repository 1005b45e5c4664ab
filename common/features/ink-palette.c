#include "features/ink-palette.h"

#include "base/ink-survey.h"
#include "features/ink-blur.h"

/* What is darker than this counts as a dark color, and not as more shade. */
#define MOST_SHADE 0.6f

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
gather (const InkPalette *palette)
{
  const InkPlane *colors = palette->colors;
  const float     cell =
      ink_max ((float) MIN (colors->width, colors->height) / GRID_LINES, MAX (colors->width, colors->height) / 64.0f);
  Grid      grid = { { (int) (colors->height / cell) + 2, (int) (colors->width / cell) + 2, BINS, BINS }, cell };
  const int step = ink_survey_step (colors->width, colors->height, 100000);

  grid.sums = g_new0 (float, 2 * grid.size[0] * grid.size[1] * BINS * BINS);
  for (int y = 0; y < colors->height; y += step)
    for (int x = 0; x < colors->width; x += step)
      if (palette->zones[(gsize) y * colors->width + x] != INK_ZONE_BLANK)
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

#define RUN 64

/* For @count pixels from column @first on. Only the middle step has to go pixel by pixel. */
INK_HOT static void
split_run (float *restrict pixels, const guint8 *restrict zones, int first, int count, const float *slice, float cell,
           float exposure)
{
  float across[RUN], down[RUN], sums[RUN], weights[RUN];

  for (int x = 0; x < count; x++)
    {
      const InkVec bins = bins_of (ink_rgb_at (pixels + 4 * x));

      across[x] = bins.x;
      down[x]   = bins.y;
    }
  for (int x = 0; x < count; x++)
    {
      const InkFour nodes = nodes_around (slice, (first + x) / cell, (InkVec) { across[x], down[x] });

      sums[x]    = ink_mix (nodes[0], nodes[2], down[x] - (int) down[x]);
      weights[x] = ink_mix (nodes[1], nodes[3], down[x] - (int) down[x]);
    }
  for (int x = 0; x < count; x++)
    {
      const InkRgb color = ink_rgb_at (pixels + 4 * x);
      const float  own = brightness_of (color), found = ink_max (sums[x] / (weights[x] + 1e-9f), own + 1e-6f);
      /* Reflected light tints a shadow until nothing lit is like it. So what is dark counts as shaded in any case. */
      const float lit   = ink_max (found, ink_mix (found, 0.66f / exposure, 0.75f));
      const float shade = ink_min (1 - own / lit, MOST_SHADE);
      const float gain  = ink_min (exposure / (1 - shade), 1 / ink_max (ink_rgb_max (color), 1e-6f));

      pixels[4 * x]     = color.r * gain;
      pixels[4 * x + 1] = color.g * gain;
      pixels[4 * x + 2] = color.b * gain;
      pixels[4 * x + 3] = shade;
    }
  for (int x = 0; x < count; x++)
    if (zones[x] == INK_ZONE_BLANK)
      *(InkFour *) (pixels + 4 * x) = (InkFour) { 1, 1, 1, 0 };
}

/* A dim render is brightened until its lightest surfaces are nearly white. */
static float
find_exposure (const InkPalette *palette)
{
  const InkPlane    *colors = palette->colors;
  const int          step   = ink_survey_step (colors->width, colors->height, 4000);
  g_autoptr (GArray) values = ink_survey_new ();

  for (int y = 0; y < colors->height; y += step)
    for (int x = 0; x < colors->width; x += step)
      if (palette->zones[(gsize) y * colors->width + x] != INK_ZONE_BLANK)
        ink_survey_add (values, ink_rgb_max (ink_rgb_at (ink_plane_at (colors, x, y))));
  return ink_clamp (0.93f / ink_survey_quantile (values, 0.95f, 1), 1, 2.5f);
}

static void
split_off_shade (InkPalette *palette, InkShot *shot, const InkJob *job)
{
  InkPlane   *colors     = palette->colors;
  const Grid  grid       = gather (palette);
  const int   slice_size = 2 * grid.size[1] * BINS * BINS;
  const float exposure   = ink_shot_settle (shot, "exposure", 0, find_exposure (palette));

  INK_PARALLEL_FOR (job, y, colors->height)
    {
      const int         row   = (int) (y / grid.cell);
      const float      *upper = node_at (&grid, row, 0, 0, 0), *lower = upper + slice_size, down = y / grid.cell - row;
      g_autofree float *slice = g_new0 (float, slice_size);

      for (int i = 0; i < slice_size; i++)
        slice[i] = ink_mix (upper[i], lower[i], down);
      for (int x = 0; x < colors->width; x += RUN)
        split_run (ink_plane_at (colors, x, y), palette->zones + (gsize) y * colors->width + x, x,
                   MIN (RUN, colors->width - x), slice, grid.cell, exposure);
    }
  g_free (grid.sums);
}

InkPalette *
ink_palette_new (const InkScene *scene, const InkEdges *edges, float unit, const InkJob *job)
{
  InkPalette *palette = g_new (InkPalette, 1);

  palette->zones  = ink_zones_find (scene, edges, job);
  palette->colors = ink_blur_unmix (scene->color, edges, job);
  INK_PARALLEL_FOR (job, y, scene->height)
    for (int x = 0; x < scene->width; x++)
      {
        float *pixel = ink_plane_at (palette->colors, x, y);

        *(InkRgb *) pixel = ink_rgb_mix ((InkRgb) { 1, 1, 1 }, ink_rgb_at (pixel), pixel[3]);
      }
  ink_blur_within (palette->colors, edges, 3.2f * unit, 0.13f, job);
  split_off_shade (palette, scene->shot, job);
  return palette;
}

void
ink_palette_free (InkPalette *palette)
{
  if (! palette)
    return;
  ink_plane_unref (palette->colors);
  g_free (palette->zones);
  g_free (palette);
}

/* A pale tint needs the most help to show, and white gets gray. */
InkRgb
ink_palette_deepen (InkRgb color)
{
  const float  top = ink_max (ink_rgb_max (color), 1e-3f), saturation = 1 - ink_rgb_min (color) / top;
  const float  power = 1.6f + 1.7f * ink_smoothstep (0.55f, 0.2f, saturation) * ink_smoothstep (0.3f, 0.7f, top);
  const InkRgb hue   = { powf (color.r / top, power), powf (color.g / top, power), powf (color.b / top, power) };

  return ink_rgb_scale (hue, ink_min (0.06f + 0.8f * top, 0.36f + 0.32f * (1 - ink_rgb_min (hue))));
}
