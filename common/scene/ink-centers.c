#include "scene/ink-centers.h"

typedef struct
{
  double x, y, pixels;
  int    on_border;
} Home;

static gboolean
is_backdrop (G_GNUC_UNUSED gpointer id, gpointer home, gpointer ids)
{
  return ((Home *) home)->on_border > 0.4 * (((InkPlane *) ids)->width + ((InkPlane *) ids)->height);
}

GHashTable *
ink_centers_find (const InkPlane *ids)
{
  GHashTable *homes = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (int y = 0; y < ids->height; y++)
    for (int x = 0, end = 0; x < ids->width; x = end)
      {
        const float *row  = ink_plane_at (ids, 0, y);
        Home        *home = g_hash_table_lookup (homes, GUINT_TO_POINTER ((guint) row[x]));

        for (end = x + 1; end < ids->width && row[end] == row[x];)
          end++;
        if (! home)
          {
            home = g_new0 (Home, 1);
            g_hash_table_insert (homes, GUINT_TO_POINTER ((guint) row[x]), home);
          }

        const double run = end - x;

        *home =
            (Home) { home->x + run * (x + end - 1) / 2, home->y + run * y, home->pixels + run,
                     home->on_border + (y == 0 || y == ids->height - 1 ? end - x : (x == 0) + (end == ids->width)) };
      }
  g_hash_table_foreach_remove (homes, is_backdrop, (gpointer) ids);
  return homes;
}

InkVec
ink_centers_get (GHashTable *homes, guint32 object)
{
  const Home *home = homes && object ? g_hash_table_lookup (homes, GUINT_TO_POINTER (object)) : NULL;

  return home ? (InkVec) { home->x / home->pixels, home->y / home->pixels } : (InkVec) { 0 };
}
