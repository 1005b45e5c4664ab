#include "drawing/ink-mypaint-files.h"

#include "base/ink-file.h"

#define DEEPEST 3

static GStrv added_folders;

void
ink_mypaint_add_folders (const char *folders)
{
  g_strfreev (added_folders);
  added_folders = g_strsplit (folders, G_SEARCHPATH_SEPARATOR_S, -1);
}

static void
clear_file (gpointer data)
{
  g_free (((InkMyPaintFile *) data)->name);
  g_free (((InkMyPaintFile *) data)->path);
}

static void
list_folder (GArray *files, GHashTable *names, const char *folder, const char *prefix, int depth)
{
  g_autoptr (GPtrArray) paths = ink_file_list (folder), folders = ink_file_list_folders (folder);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *stem = ink_file_stem (paths->pdata[i]), *name = g_strconcat (prefix, stem, NULL);

      if (ink_file_has_extension (paths->pdata[i], "myb") && g_hash_table_add (names, g_strdup (name)))
        g_array_append_val (files, ((InkMyPaintFile) { g_strdup (name), g_strdup (paths->pdata[i]) }));
    }
  for (guint i = 0; depth < DEEPEST && i < folders->len; i++)
    {
      g_autofree char *own    = g_filename_display_basename (folders->pdata[i]),
                      *deeper = g_strconcat (prefix, own, "/", NULL);

      list_folder (files, names, folders->pdata[i], deeper, depth + 1);
    }
}

GArray *
ink_mypaint_list (void)
{
  GArray                *files   = g_array_new (FALSE, FALSE, sizeof (InkMyPaintFile));
  g_autoptr (GHashTable) names   = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray)  folders = g_ptr_array_new_with_free_func (g_free);

  g_array_set_clear_func (files, clear_file);
  for (GStrv folder = added_folders; folder && *folder; folder++)
    g_ptr_array_add (folders, ink_file_expand (*folder));
  g_ptr_array_add (folders, g_build_filename (g_get_home_dir (), ".mypaint", "brushes", NULL));
  g_ptr_array_add (folders, g_build_filename (g_get_user_data_dir (), "mypaint", "brushes", NULL));
  for (const char *const *folder = g_get_system_data_dirs (); *folder; folder++)
    for (const char *const *version = (const char *const[]) { "1.0", "2.0", NULL }; *version; version++)
      g_ptr_array_add (folders, g_build_filename (*folder, "mypaint-data", *version, "brushes", NULL));
  for (guint i = 0; i < folders->len; i++)
    list_folder (files, names, folders->pdata[i], "", 0);
  return files;
}

/* Higher for a closer match, and 0 for none. */
static int
match_of (const char *name, const char *wanted)
{
  g_autofree char *one = ink_file_fold_name (name), *other = ink_file_fold_name (wanted),
                  *tail = g_strconcat ("/", other, NULL);

  return (g_str_equal (one, other) ? 4 : g_str_has_suffix (one, tail) ? 1 : 0) * (1 + g_str_has_suffix (name, wanted));
}

char *
ink_mypaint_find (const char *brush, GError **error)
{
  g_autofree char *wanted = g_strstrip (g_strdup (brush)), *path = ink_file_expand (wanted);

  if (ink_file_has_extension (path, "myb") && g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&path);
  if (ink_file_has_extension (wanted, "myb"))
    *strrchr (wanted, '.') = '\0';

  g_autoptr (GArray)    files = ink_mypaint_list ();
  const InkMyPaintFile *best = NULL, *rival = NULL;
  int                   closest = 0;

  for (guint i = 0; i < files->len; i++)
    {
      const InkMyPaintFile *file  = &g_array_index (files, InkMyPaintFile, i);
      const int             match = match_of (file->name, wanted);

      rival   = match > closest ? NULL : match && match == closest ? file : rival;
      best    = match > closest ? file : best;
      closest = MAX (match, closest);
    }
  if (! best)
    ink_fail (error, INK_ERROR_INPUT,
              _ ("The MyPaint brush “%s” is neither a file nor in GIMP’s brush folders. Put it back, choose another, "
                 "or leave “brush” empty."),
              brush);
  else if (rival)
    ink_fail (error, INK_ERROR_SETTINGS,
              _ ("Several MyPaint brushes are called “%s”. Say which, such as “%s” or “%s”."), brush, best->name,
              rival->name);
  return best && ! rival ? g_strdup (best->path) : NULL;
}
