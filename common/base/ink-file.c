#include "base/ink-file.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

#include "base/ink-error.h"

char *
ink_file_expand (const char *name)
{
  g_autofree char *here = g_get_current_dir (), *tilde = g_build_filename (here, "~" G_DIR_SEPARATOR_S, NULL);
  char            *path = g_str_has_prefix (name, "file:") ? g_filename_from_uri (name, NULL, NULL) : NULL;

  if (name[0] == '~' && G_IS_DIR_SEPARATOR (name[1]))
    return g_build_filename (g_get_home_dir (), name + 1, NULL);
  /* Script-Fu puts the working folder before a file argument that begins with a tilde. */
  if (g_str_has_prefix (name, tilde) && ! g_file_test (tilde, G_FILE_TEST_IS_DIR))
    return g_build_filename (g_get_home_dir (), name + strlen (tilde), NULL);
  return path ? path : g_strdup (name);
}

char *
ink_file_spell (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return g_utf8_validate (path, -1, NULL) ? g_strdup (path) : g_file_get_uri (file);
}

gboolean
ink_file_check (const char *path, GError **error)
{
  g_autoptr (GFile)     file  = g_file_new_for_path (path);
  g_autoptr (GError)    cause = NULL;
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, "standard::type,standard::size,access::can-read", 0, NULL, &cause);
  g_autofree char *name = g_filename_display_name (path);

  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return ink_fail (error, INK_ERROR_INPUT, _ ("The file “%s” does not exist. Check its name and folder."), name);
  if (! info || g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR ||
      ! g_file_info_get_attribute_boolean (info, G_FILE_ATTRIBUTE_ACCESS_CAN_READ))
    return ink_fail (error, INK_ERROR_INPUT,
                     _ ("“%s” is not a file that you may read. Choose another, or check its permissions."), name);
  return g_file_info_get_size (info) > 0 ||
         ink_fail (error, INK_ERROR_INPUT, _ ("The file “%s” is empty. Make or copy it again."), name);
}

GBytes *
ink_file_read (const char *path, GError **error)
{
  g_autoptr (GMappedFile) mapped = ink_file_check (path, error) ? g_mapped_file_new (path, FALSE, error) : NULL;

  return mapped ? g_mapped_file_get_bytes (mapped) : NULL;
}

/* Binary data may begin like the mark, but hardly goes on with a row of plain letters. */
gboolean
ink_file_is_utf16 (GBytes *bytes)
{
  gsize          size;
  const guint8  *text = g_bytes_get_data (bytes, &size);
  const gboolean big  = size >= 18 && memcmp (text, "\xfe\xff", 2) == 0;
  gboolean       fits = big || (size >= 18 && memcmp (text, "\xff\xfe", 2) == 0);

  for (int i = 2; fits && i < 18; i += 2)
    fits = text[i + big] && ! text[i + ! big];
  return fits;
}

GBytes *
ink_file_read_text (const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = ink_file_read (path, error);
  const gsize        size  = bytes ? g_bytes_get_size (bytes) : 0;

  if (bytes && ink_file_is_utf16 (bytes))
    {
      g_autofree char *name = g_filename_display_name (path);

      ink_fail (error, INK_ERROR_INPUT, _ ("The file “%s” is saved as UTF-16. Save it again as UTF-8."), name);
      return NULL;
    }
  return size > 3 && memcmp (g_bytes_get_data (bytes, NULL), "\xef\xbb\xbf", 3) == 0
             ? g_bytes_new_from_bytes (bytes, 3, size - 3)
             : g_steal_pointer (&bytes);
}

gboolean
ink_file_is_cut_picture (GBytes *bytes)
{
  static const struct
  {
    const char *start, *end;
  } formats[] = { { "\x89PNG", "IEND" }, { "\xff\xd8\xff", "\xff\xd9" } };
  gsize       size;
  const char *data = g_bytes_get_data (bytes, &size);

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (size >= 4 && memcmp (data, formats[i].start, strlen (formats[i].start)) == 0)
      {
        gsize end = size - strlen (formats[i].end);

        while (end > size / 2 && memcmp (data + end, formats[i].end, strlen (formats[i].end)) != 0)
          end--;
        return end <= size / 2;
      }
  return FALSE;
}

gboolean
ink_file_has_extension (const char *path, const char *extensions)
{
  g_auto (GStrv) list = g_strsplit (extensions, ",", -1);
  const gsize    size = strlen (path);

  for (char **extension = list; *extension; extension++)
    if (size > strlen (*extension) && path[size - strlen (*extension) - 1] == '.' &&
        g_ascii_strcasecmp (path + size - strlen (*extension), *extension) == 0)
      return TRUE;
  return FALSE;
}

char *
ink_file_fold_name (const char *name)
{
  g_autofree char *folded = g_utf8_validate (name, -1, NULL) ? g_utf8_casefold (name, -1) : NULL;

  return folded ? g_utf8_normalize (folded, -1, G_NORMALIZE_DEFAULT) : g_ascii_strdown (name, -1);
}

gboolean
ink_file_same_name (const char *one, const char *other)
{
#ifdef G_OS_WIN32
  g_autofree char *first = ink_file_fold_name (one), *second = ink_file_fold_name (other);

  return g_str_equal (first, second);
#else
  return g_str_equal (one, other);
#endif
}

/* @wanted is a folded name. */
static char *
find_folded (const char *folder, const char *wanted)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);

  for (const char *entry; listing && (entry = g_dir_read_name (listing));)
    {
      g_autofree char *folded = ink_file_fold_name (entry);

      if (g_str_equal (folded, wanted))
        return g_build_filename (folder, entry, NULL);
    }
  return NULL;
}

char *
ink_file_find_companion (const char *owner, const char *name, InkReads *reads)
{
  g_autofree char *folder  = g_path_get_dirname (owner);
  g_autofree char *slashed = g_strdelimit (g_strdup (name), "\\", '/');
  char            *path = g_path_is_absolute (slashed) ? g_strdup (slashed) : g_build_filename (folder, slashed, NULL);
  /* Windows would log in to any host that someone else's file names. */
  const gboolean is_remote = G_DIR_SEPARATOR == '\\' && slashed[0] == '/' && (slashed[1] == '/' || slashed[1] == '?');

  if (is_remote || ! g_file_test (path, G_FILE_TEST_IS_REGULAR))
    {
      g_autofree char *base = g_path_get_basename (slashed), *wanted = ink_file_fold_name (base);
      g_autofree char *named_folder = g_path_get_dirname (is_remote ? owner : path);

      ink_reads_add_search (reads, named_folder, ink_file_fold_name, wanted);
      ink_reads_add_search (reads, folder, ink_file_fold_name, wanted);
      g_free (path);
      path = find_folded (folder, wanted);
    }
  if (path)
    ink_reads_add_file (reads, path);
  return path;
}

char *
ink_file_stem (const char *path)
{
  g_autofree char *base  = g_path_get_basename (path);
  g_auto (GStrv)   parts = g_regex_split_simple ("\\.\\w+(?:\\.gz)?$", base, G_REGEX_CASELESS | G_REGEX_RAW, 0);

  return g_strdup (parts[0]);
}

/* On Windows, stat() gives all files one number. Elsewhere, GFile would drop "link/.." where the system follows the
 * link. */
char *
ink_file_identity (const char *path)
{
#ifdef G_OS_WIN32
  g_autoptr (GFile)     file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL);

  return info ? g_file_info_get_attribute_as_string (info, G_FILE_ATTRIBUTE_ID_FILE) : NULL;
#else
  GStatBuf status;

  return g_stat (path, &status) == 0 ? g_strdup_printf ("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT,
                                                        (guint64) status.st_dev, (guint64) status.st_ino)
                                     : NULL;
#endif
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

static gboolean
is_hidden (const char *name)
{
  return *name == '.' || g_ascii_strcasecmp (name, "desktop.ini") == 0 || g_ascii_strcasecmp (name, "Thumbs.db") == 0;
}

static GPtrArray *
list (const char *folder, GFileTest kind)
{
  g_autoptr (GDir)       listing = g_dir_open (folder, 0, NULL);
  g_autoptr (GHashTable) keys    = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  GPtrArray             *paths   = g_ptr_array_new_with_free_func (g_free);

  for (const char *entry; listing && (entry = g_dir_read_name (listing));)
    {
      g_autofree char *path = g_build_filename (folder, entry, NULL);

      if (! is_hidden (entry) && g_file_test (path, kind))
        {
          g_hash_table_insert (keys, path, natural_key (path));
          g_ptr_array_add (paths, g_steal_pointer (&path));
        }
    }
  g_ptr_array_sort_values_with_data (paths, in_natural_order, keys);
  return paths;
}

GPtrArray *
ink_file_list (const char *folder)
{
  return list (folder, G_FILE_TEST_IS_REGULAR);
}

GPtrArray *
ink_file_list_folders (const char *folder)
{
  return list (folder, G_FILE_TEST_IS_DIR);
}
