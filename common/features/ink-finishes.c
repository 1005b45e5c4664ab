#include "features/ink-finishes.h"

/* In units: how far apart the pairs of streaks lie. */
#define STREAKS_APART 190

/* A pane mostly bends by less than so many radians in the picture's shorter side, over so many units. */
#define FLAT 2
#define PANE 150

/* The kind of each number that has one. With @only, none but that. */
static GHashTable *
list_kinds (const InkScene *scene, InkObjectKind only)
{
  const GArray *table = scene->materials ? scene->material_table : scene->ids ? scene->objects : NULL;
  GHashTable   *kinds = g_hash_table_new (NULL, NULL);

  for (guint i = 0; table && i < table->len; i++)
    {
      const InkObject    *entry = &g_array_index (table, InkObject, i);
      const InkObjectKind kind  = ink_object_kind (entry, scene->materials != NULL);

      if (only ? kind == only : kind != INK_OBJECT_SOLID)
        g_hash_table_insert (kinds, GUINT_TO_POINTER (entry->id), GUINT_TO_POINTER (kind));
    }
  return kinds;
}

InkPlane *
ink_finishes_glass (const InkScene *scene, const InkJob *job)
{
  g_autoptr (GHashTable) wanted = list_kinds (scene, INK_OBJECT_GLASS);

  if (g_hash_table_size (wanted) == 0)
    return NULL;

  InkPlane *glass = ink_plane_new (scene->width, scene->height, 1);

  INK_PARALLEL_FOR (job, y, scene->height)
    {
      const float *row = ink_plane_at (scene->materials ? scene->materials : scene->ids, 0, y);
      float       *out = ink_plane_at (glass, 0, y);

      for (int x = 0; x < scene->width; x++)
        out[x] = x > 0 && row[x] == row[x - 1]
                     ? out[x - 1]
                     : row[x] * g_hash_table_contains (wanted, GUINT_TO_POINTER ((guint) row[x]));
    }
  return glass;
}

guint8 *
ink_finishes_find (const InkScene *scene, const InkGrid *grid, const InkJob *job)
{
  g_autoptr (GHashTable) kinds    = list_kinds (scene, INK_OBJECT_SOLID);
  guint8                *finishes = g_new0 (guint8, (gsize) grid->width * grid->height);

  INK_PARALLEL_FOR (job, row, g_hash_table_size (kinds) ? grid->height : 0)
    for (int column = 0; column < grid->width; column++)
      finishes[(gsize) row * grid->width + column] = GPOINTER_TO_UINT (g_hash_table_lookup (
          kinds, GUINT_TO_POINTER ((guint) *ink_plane_under (scene->materials ? scene->materials : scene->ids,
                                                             ink_grid_place (grid, column, row)))));
  return finishes;
}

InkPlane *
ink_finishes_panes (const InkRelief *relief, const guint8 *finishes, const InkJob *job)
{
  const InkGrid *grid = relief->grid;

  if (! memchr (finishes, INK_OBJECT_GLASS, ink_plane_pixels (relief->normals)))
    return NULL;

  g_autoptr (InkPlane) votes = ink_grid_plane (grid, 2);
  InkPlane            *panes = ink_grid_plane (grid, 1);

  INK_PARALLEL_FOR (job, row, grid->height)
    for (int column = 0; column < grid->width; column++)
      if (finishes[(gsize) row * grid->width + column] == INK_OBJECT_GLASS)
        *(InkVec *) ink_plane_at (votes, column, row) =
            (InkVec) { fabsf (ink_relief_bend (relief, column, row).most) * MIN (grid->width, grid->height) < FLAT &&
                           ! ink_relief_is_ground (relief, row * grid->width + column),
                       1 };
  ink_grid_blur (grid, votes, PANE * relief->unit, job);
  for (gsize i = 0; i < ink_plane_pixels (panes); i++)
    panes->data[i] = ink_smoothstep (0.3f, 0.45f, votes->data[2 * i] / (votes->data[2 * i + 1] + 1e-6f));
  return panes;
}

/* A broad one and a narrow one. */
float
ink_finishes_streak (const InkScene *scene, InkVec at, float unit)
{
  InkVec beside = at;

  if (scene->shot)
    ink_scene_owner (scene, at, &beside);

  const float place = ink_vec_cross (INK_STREAKS, beside) / (STREAKS_APART * unit), phase = place - ink_floor (place);

  return ink_max (ink_smoothstep (0.125f, 0.11f, fabsf (phase - 0.3f)),
                  ink_smoothstep (0.04f, 0.025f, fabsf (phase - 0.53f)));
}

/* The sky above, a dark horizon, and a weaker light from the ground. */
float
ink_finishes_band (InkVec3 normal)
{
  const float toward = 0.75f * normal.y - 0.66f * normal.x;

  return ink_max (ink_smoothstep (0.08f, 0.2f, toward) * ink_mix (1, 0.55f, ink_smoothstep (0.55f, 0.75f, toward)),
                  0.65f * ink_smoothstep (-0.2f, -0.55f, toward));
}
