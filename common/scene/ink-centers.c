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
  Home       *home  = NULL;

  for (int y = 0; y < ids->height; y++)
    for (int x = 0; x < ids->width; x++)
      {
        const float *id = ink_plane_at (ids, x, y);

        home = home && *id == id[-1] ? home : g_hash_table_lookup (homes, GUINT_TO_POINTER ((guint) *id));
        if (! home)
          {
            home = g_new0 (Home, 1);
            g_hash_table_insert (homes, GUINT_TO_POINTER ((guint) *id), home);
          }
        *home = (Home) { home->x + x, home->y + y, home->pixels + 1,
                         home->on_border + (x == 0 || y == 0 || x == ids->width - 1 || y == ids->height - 1) };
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
