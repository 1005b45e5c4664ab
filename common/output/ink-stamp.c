#include "sequence/ink-stamp.h"

#include "base/ink-file.h"

#define VERSION 1

static char *
place_of (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path), *name = g_path_get_basename (path),
                  *stamp = g_strconcat (name, ".stamp", NULL);

  return g_build_filename (folder, ".inkpass", stamp, NULL);
}

static char *
text_of (const char *path, const char *fingerprint)
{
  g_autoptr (GBytes) bytes = ink_file_read (path, NULL);
  g_autofree char   *hash  = bytes ? g_compute_checksum_for_bytes (G_CHECKSUM_MD5, bytes) : NULL;

  return hash ? g_strdup_printf ("%d %s %s\n", VERSION, fingerprint, hash) : NULL;
}

gboolean
ink_stamp_holds (const char *path, const char *fingerprint)
{
  g_autofree char *place = place_of (path), *wanted = text_of (path, fingerprint), *found = NULL;
  gsize            length;

  return wanted && g_file_get_contents (place, &found, &length, NULL) && length == strlen (wanted) &&
         g_str_equal (found, wanted);
}

void
ink_stamp_write (const char *path, const char *fingerprint)
{
  g_autofree char *place = place_of (path), *folder = g_path_get_dirname (place), *text = text_of (path, fingerprint);

  if (text && g_mkdir_with_parents (folder, 0777) == 0)
    g_file_set_contents (place, text, -1, NULL);
}
