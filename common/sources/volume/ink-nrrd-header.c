#include "sources/volume/ink-nrrd-header.h"

#include "base/ink-file.h"

#include <gio/gio.h>

/* From the header's folder where that is possible, since teem takes a folder such as "My%20data" for a pattern. */
static char *
path_for_teem (const char *header, const char *data)
{
  g_autofree char  *above    = g_path_get_dirname (header);
  g_autoptr (GFile) folder   = g_file_new_for_path (above);
  g_autoptr (GFile) file     = g_file_new_for_path (data);
  g_autofree char  *relative = g_file_get_relative_path (folder, file);

  /* Teem takes a path that begins with a backslash for a relative one. */
  return g_strdelimit (relative ? g_build_filename (".", relative, NULL) : g_file_get_path (file), G_DIR_SEPARATOR_S,
                       '/');
}

/* Up to and with the blank line after which voxels follow; else all. */
static gsize
measure_header (const char *text, gsize size)
{
  for (gsize start = 0, end = 0; end < size; end++)
    if (text[end] == '\n')
      {
        if (start + strspn (text + start, " \t\r") == end)
          return start ? end + 1 : size;
        start = end + 1;
      }
  return size;
}

static void
append_field (GString *tidy, const char *name, const char *value)
{
  g_autofree char *field = g_strconcat (name, ": ", value, NULL);
  g_auto (GStrv)   words = g_regex_split_simple ("[ \\t]+", field, G_REGEX_RAW, 0);
  g_autofree char *plain = g_strjoinv (" ", words);

  g_string_append_printf (tidy, "%s\n", plain);
}

static void
append_line (GString *tidy, const char *line, const char *path, InkReads *reads)
{
  g_auto (GStrv) field = g_regex_split_simple ("^([A-Za-z][A-Za-z \\t]*?)\\s*:(?!=)\\s*", line, G_REGEX_RAW, 0);

  if (g_strv_length (field) != 3)
    g_string_append_printf (tidy, "%s\n", line);
  else if (g_regex_match_simple ("^data\\s*file$", field[1], G_REGEX_CASELESS | G_REGEX_RAW, 0))
    {
      g_autofree char *found = ink_file_find_companion (path, field[2], reads);
      g_autofree char *whole = found ? path_for_teem (path, found) : g_strdelimit (g_strdup (field[2]), "\t", ' ');

      g_string_append_printf (tidy, "data file: %s\n", whole);
    }
  else
    append_field (tidy, field[1], field[2]);
}

GBytes *
ink_nrrd_tidy (const char *path, GBytes *bytes, InkReads *reads)
{
  gsize          size;
  const char    *data     = g_bytes_get_data (bytes, &size);
  const gboolean detached = ink_file_has_extension (path, "nhdr");

  if (! detached && (size < 4 || memcmp (data, "NRRD", 4) != 0))
    return NULL;

  const gsize      length = detached ? size : measure_header (data, size);
  g_autofree char *text   = g_strndup (data, length);
  g_auto (GStrv)   lines  = g_strsplit_set (text, "\r\n", -1);
  GString         *tidy   = g_string_new (NULL);

  for (char **line = lines; *line; line++)
    if (*g_strstrip (*line))
      append_line (tidy, *line, path, reads);
  if (length < size)
    g_string_append_c (tidy, '\n');
  if (g_str_equal (tidy->str, text))
    {
      g_string_free (tidy, TRUE);
      return NULL;
    }
  return g_string_free_to_bytes (g_string_append_len (tidy, data + length, (gssize) (size - length)));
}
