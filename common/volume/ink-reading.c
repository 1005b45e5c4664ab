#include "volume/ink-reading.h"

#include "base/ink-file.h"

char *
ink_reading_find_data (const InkReading *reading, const char *name, GError **error)
{
  g_autofree char *packed = g_strconcat (name, ".gz", NULL);
  g_autofree char *shown  = g_filename_display_name (name);
  char            *path   = ink_file_find_companion (reading->path, name);

  path = path ? path : ink_file_find_companion (reading->path, packed);
  return path ? path
              : ink_refuse (error, _("“%s” keeps its data in “%s”, which is missing. Put that file beside it."),
                                     reading->name, shown);
}

static char *
natural_key (const char *path)
{
  g_autofree char *name   = g_filename_display_basename (path);
  g_autofree char *folded = g_utf8_casefold (name, -1);

  return g_utf8_collate_key_for_filename (folded, -1);
}

static int
in_natural_order (gconstpointer a, gconstpointer b, gpointer keys)
{
  return strcmp (g_hash_table_lookup (keys, a), g_hash_table_lookup (keys, b));
}

GPtrArray *
ink_reading_list (const char *folder)
{
  g_autoptr (GDir)       listing = g_dir_open (folder, 0, NULL);
  g_autoptr (GHashTable) keys    = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  GPtrArray             *paths   = g_ptr_array_new_with_free_func (g_free);

  for (const char *entry; listing && (entry = g_dir_read_name (listing));)
    {
      g_autofree char *path = g_build_filename (folder, entry, NULL);

      if (*entry != '.' && g_file_test (path, G_FILE_TEST_IS_REGULAR))
        {
          g_hash_table_insert (keys, path, natural_key (path));
          g_ptr_array_add (paths, g_steal_pointer (&path));
        }
    }
  g_ptr_array_sort_values_with_data (paths, in_natural_order, keys);
  return paths;
}
