#include "features/ink-glass.h"

InkPlane *
ink_glass_find (const InkScene *scene, const InkJob *job)
{
  const InkPlane        *numbers = scene->materials ? scene->materials : scene->ids;
  const GArray          *table   = scene->materials ? scene->material_table : scene->objects;
  g_autoptr (GHashTable) wanted  = g_hash_table_new (NULL, NULL);

  for (guint i = 0; numbers && table && i < table->len; i++)
    if (ink_object_is_glass (&g_array_index (table, InkObject, i), scene->materials != NULL))
      g_hash_table_add (wanted, GUINT_TO_POINTER (g_array_index (table, InkObject, i).id));
  if (! numbers || g_hash_table_size (wanted) == 0)
    return NULL;

  InkPlane *glass = ink_plane_new (scene->width, scene->height, 1);

  INK_PARALLEL_FOR (job, y, scene->height)
    {
      const float *row = ink_plane_at (numbers, 0, y);
      float       *out = ink_plane_at (glass, 0, y);

      for (int x = 0; x < scene->width; x++)
        out[x] = x > 0 && row[x] == row[x - 1]
                     ? out[x - 1]
                     : row[x] * g_hash_table_contains (wanted, GUINT_TO_POINTER ((guint) row[x]));
    }
  return glass;
}
