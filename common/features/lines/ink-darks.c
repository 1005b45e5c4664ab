#include "features/lines/ink-darks.h"

#include "base/ink-sets.h"

#include "features/ink-finishes.h"

/* The lightness below which paint is black, and that which it has not yet reached a cell or two outside a soft border.
 */
#define BLACK 0.2f
#define GRAY 0.42f

/* In units: the sides of the least and the greatest square that is as large as a patch; the gap between strokes; and
 * the shortest one. */
#define LEAST_PATCH 22
#define LARGEST_PATCH 220
#define SPACING 4
#define LEAST_STROKE 6

/* A patch must fade out along this share of its border, and the surfaces around it must be this light. */
#define SOFT 0.4f
#define LIGHT_SUBJECT 0.36f

/* Its border may be so many times as long as that side. */
#define RAGGED 24

#define WEIGHT 1.25f

static const InkVec along = { 0.6f, -0.8f };

typedef struct
{
  int   cells, border, soft;
  float around;
} Patch;

typedef struct
{
  const InkScene *scene;
  const InkGrid  *grid;
  InkPlane       *lightness;
} Work;

/* What is black in the albedo and bright in the render is metal. */
static void
find_lightness (Work *work, float unit, const InkJob *job)
{
  g_autofree guint8 *finishes = ink_finishes_find (work->scene, work->grid, job);

  work->lightness = ink_grid_plane (work->grid, 1);
  INK_PARALLEL_FOR (job, row, work->grid->height)
    for (int column = 0; column < work->grid->width; column++)
      {
        const InkVec at = ink_grid_clean_place (work->grid, column, row);

        *ink_plane_at (work->lightness, column, row) =
            finishes[(gsize) row * work->grid->width + column] == INK_OBJECT_GLASS ||
                    *ink_plane_under (work->scene->depth.nearness, at) == 0
                ? 1
                : ink_max (ink_rgb_max (ink_rgb_at (ink_plane_under (work->scene->albedo, at))),
                           0.7f * ink_rgb_luma (ink_scene_color (work->scene, (int) at.x, (int) at.y)));
      }
  ink_grid_blur (work->grid, work->lightness, 2 * unit, job);
}

static void
survey_cell (const Work *work, int column, int row, Patch *patch)
{
  patch->cells++;
  for (int way = 0; way < 4; way++)
    {
      const int dx = (int) ink_vec_way (way).x, dy = (int) ink_vec_way (way).y;

      if (*ink_plane_clamped (work->lightness, column + dx, row + dy) < BLACK)
        continue;
      patch->border++;
      patch->around += *ink_plane_clamped (work->lightness, column + 8 * dx, row + 8 * dy);
      patch->soft += ink_grid_is_open (work->grid, column, row, way / 2, dx + dy) &&
                     *ink_plane_clamped (work->lightness, column + 2 * dx, row + 2 * dy) < GRAY;
    }
}

/* For each cell, whether it is to be darkened. */
static guint8 *
find_patches (const Work *work, float unit)
{
  const guint32       count = ink_plane_pixels (work->lightness), width = work->grid->width;
  const float        *lightness = work->lightness->data, cell = work->grid->step / unit;
  g_autofree guint32 *parents = g_new (guint32, count);
  g_autofree Patch   *patches = g_new0 (Patch, count);
  guint8             *chosen  = g_new0 (guint8, count);

  ink_sets_start (parents, count);
  for (guint32 i = 0; i < count; i++)
    for (int axis = 0; axis < 2 && lightness[i] < BLACK; axis++)
      if ((axis ? i >= width : i % width > 0) && lightness[i - (axis ? width : 1)] < BLACK)
        ink_sets_join (parents, i, i - (axis ? width : 1));
  for (guint32 i = 0; i < count; i++)
    if (lightness[i] < BLACK)
      survey_cell (work, (int) (i % width), (int) (i / width), &patches[ink_sets_root (parents, i)]);
  for (guint32 i = 0; i < count; i++)
    if (lightness[i] < BLACK)
      {
        const Patch *patch = &patches[ink_sets_root (parents, i)];
        const float  side  = sqrtf (patch->cells) * cell;

        chosen[i] = side > LEAST_PATCH && side < LARGEST_PATCH && patch->border * cell < RAGGED * side &&
                    patch->soft > SOFT * patch->border && patch->around > LIGHT_SUBJECT * patch->border;
      }
  return chosen;
}

static void
finish_stroke (InkChains *strokes, GArray *links, float unit)
{
  if (links->len > 1 + LEAST_STROKE * unit)
    ink_chains_add (strokes, (InkChain) { .count = links->len }, (InkLink *) links->data);
  g_array_set_size (links, 0);
}

InkChains *
ink_darks_find (const InkScene *scene, const InkEdges *edges, float unit, const InkJob *job)
{
  InkChains *strokes = ink_chains_new ();

  g_autoptr (InkGrid) grid = ink_grid_new (edges, unit, job);
  Work                work = { scene, grid };

  find_lightness (&work, unit, job);

  g_autoptr (InkPlane) lightness = work.lightness;
  g_autofree guint8   *chosen    = find_patches (&work, unit);
  g_autoptr (GArray)   links     = g_array_new (FALSE, FALSE, sizeof (InkLink));
  const float          gap       = ink_max (SPACING * unit, 2) / fabsf (along.y);

  if (! memchr (chosen, 1, ink_plane_pixels (lightness)))
    return strokes;
  /* Each line starts on the bottom of the picture. */
  for (int line = (int) (scene->height * along.x / along.y / gap); line * gap < scene->width; line++)
    {
      for (int n = 1; n * -along.y < scene->height; n++)
        {
          const InkVec at = ink_vec_step ((InkVec) { line * gap, scene->height }, along, n);
          const gsize  cell =
              (gsize) (at.y / grid->step) * grid->width + (int) ink_clamp (at.x / grid->step, 0, grid->width - 1);

          if (at.x >= 0 && at.x < scene->width && chosen[cell])
            g_array_append_val (links, ((InkLink) { at, INK_EDGE_MARKING, INK_EDGE_STRONG, 1,
                                                    .weight = WEIGHT * (1 - 0.6f * lightness->data[cell] / BLACK) }));
          else if (links->len)
            finish_stroke (strokes, links, unit);
        }
      finish_stroke (strokes, links, unit);
    }
  return strokes;
}
