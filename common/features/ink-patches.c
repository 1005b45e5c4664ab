#include "features/ink-patches.h"

#include "base/ink-sets.h"

#define OTHER_TINT 0.06f

typedef struct
{
  const InkScene *scene;
  const InkGrid  *grid;
} Work;

static inline gboolean
is_surface (const Work *work, int column, int row)
{
  return *ink_plane_under (work->scene->depth.nearness, ink_grid_place (work->grid, column, row)) > 0;
}

static InkRgb
tint_at (const Work *work, int column, int row)
{
  const InkVec at = ink_grid_clean_place (work->grid, column, row);

  return ink_rgb_tint (ink_scene_color (work->scene, (int) at.x, (int) at.y));
}

/* A box's edge stands out toward the viewer; where it meets the floor, the fold is hollow. */
static gboolean
is_ridge (const Work *work, int column, int row, int axis)
{
  const InkPlane *nearness = work->scene->depth.nearness;
  const InkVec    a        = ink_grid_place (work->grid, column, row),
               b           = ink_grid_place (work->grid, column + ! axis, row + axis);
  const InkVec way         = { ! axis, axis };

  return *ink_plane_under (nearness, a) + *ink_plane_under (nearness, b) >=
         *ink_plane_under (nearness, ink_vec_step (a, way, -2)) + *ink_plane_under (nearness, ink_vec_step (b, way, 2));
}

static gboolean
belong_together (const Work *work, int column, int row, int axis)
{
  const InkEdgeKind kind = work->grid->edges->cracks[axis][(gsize) row * work->grid->width + column].kind;

  return (! kind || (kind == INK_EDGE_CREASE && is_ridge (work, column, row, axis))) &&
         ink_rgb_distance (tint_at (work, column, row), tint_at (work, column + ! axis, row + axis)) < OTHER_TINT;
}

/* These give each cell the first cell of its object. */
static void
join_by_shape (const Work *work, guint *parents, const InkJob *job)
{
  const InkGrid     *grid  = work->grid;
  const guint        cells = grid->width * grid->height;
  g_autofree guint8 *links = g_new0 (guint8, cells);

  INK_PARALLEL_FOR (job, row, grid->height)
    for (int column = 0; column < grid->width; column++)
      for (int axis = 0; axis < 2; axis++)
        if (column + ! axis < grid->width && row + axis < grid->height && is_surface (work, column, row))
          links[row * grid->width + column] |= belong_together (work, column, row, axis) << axis;
  ink_sets_start (parents, cells);
  for (guint cell = 0; cell < cells; cell++)
    for (int axis = 0; axis < 2; axis++)
      if (links[cell] & 1 << axis)
        ink_sets_join (parents, cell, cell + (axis ? grid->width : 1));
  for (guint cell = 0; cell < cells; cell++)
    parents[cell] = ink_sets_root (parents, cell);
}

static void
join_by_id (const Work *work, guint *parents)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (NULL, NULL);
  guint                  cell = 0, last = G_MAXUINT;

  for (int row = 0; row < work->grid->height; row++)
    for (int column = 0; column < work->grid->width; column++, cell++)
      {
        const guint id = (guint) *ink_plane_under (work->scene->ids, ink_grid_place (work->grid, column, row));

        if (id != last && ! g_hash_table_contains (firsts, GUINT_TO_POINTER (id)))
          g_hash_table_insert (firsts, GUINT_TO_POINTER (id), GUINT_TO_POINTER (cell));
        parents[cell] =
            id == last ? parents[cell - 1] : GPOINTER_TO_UINT (g_hash_table_lookup (firsts, GUINT_TO_POINTER (id)));
        last = id;
      }
}

/* @labels has the first cell of each cell's patch. Only those that are @wanted are kept. */
static InkPatches *
sort_cells (guint *labels, const guint8 *wanted, guint cells)
{
  InkPatches *patches = g_new0 (InkPatches, 1);

  for (guint cell = 0; cell < cells; cell++)
    labels[cell] = labels[cell] == cell ? patches->count++ : labels[labels[cell]];
  patches->starts = g_new0 (guint, patches->count + 2);
  patches->cells  = g_new0 (guint, cells);
  for (guint cell = 0; cell < cells; cell++)
    patches->starts[labels[cell] + 2] += wanted[cell];
  for (guint i = 0; i < patches->count; i++)
    patches->starts[i + 2] += patches->starts[i + 1];
  for (guint cell = 0; cell < cells; cell++)
    if (wanted[cell])
      patches->cells[patches->starts[labels[cell] + 1]++] = cell;
  return patches;
}

InkPatches *
ink_patches_find (const InkScene *scene, const InkGrid *grid, const InkJob *job)
{
  const Work         work   = { scene, grid };
  const guint        cells  = grid->width * grid->height;
  g_autofree guint  *labels = g_new0 (guint, cells);
  g_autofree guint8 *wanted = g_new0 (guint8, cells);

  if (scene->has_ids)
    join_by_id (&work, labels);
  else
    join_by_shape (&work, labels, job);
  INK_PARALLEL_FOR (job, row, grid->height)
    for (int column = 0; column < grid->width; column++)
      wanted[row * grid->width + column] = is_surface (&work, column, row);
  return sort_cells (labels, wanted, cells);
}

InkPatches *
ink_patches_of_surfaces (const InkGrid *grid, const InkPatches *objects)
{
  const guint        cells  = grid->width * grid->height;
  g_autofree guint  *labels = g_new0 (guint, cells);
  g_autofree guint8 *wanted = g_new0 (guint8, cells);

  ink_sets_start (labels, cells);
  for (const guint *cell = objects->cells; cell < objects->cells + objects->starts[objects->count]; cell++)
    {
      wanted[*cell] = TRUE;
      for (int axis = 0; axis < 2; axis++)
        if (ink_grid_is_open (grid, *cell % grid->width, *cell / grid->width, axis, 1))
          ink_sets_join (labels, *cell, *cell + (axis ? grid->width : 1));
    }
  for (guint cell = 0; cell < cells; cell++)
    labels[cell] = ink_sets_root (labels, cell);
  return sort_cells (labels, wanted, cells);
}

float
ink_patches_settle (const InkScene *scene, const InkGrid *grid, const InkPatches *patches, guint index,
                    const char *what, float value)
{
  if (! scene->has_ids || patches->starts[index] == patches->starts[index + 1])
    return value;

  const guint cell = patches->cells[patches->starts[index]];

  return ink_shot_settle (scene->shot, what, ink_scene_object (scene, ink_grid_place_of (grid, cell)), value);
}

void
ink_patches_free (InkPatches *patches)
{
  if (! patches)
    return;
  g_free (patches->starts);
  g_free (patches->cells);
  g_free (patches);
}
