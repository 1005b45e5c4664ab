#include "output/ink-stamp.h"

#include <glib/gstdio.h>

#include "base/ink-file.h"

#define VERSION 2

/* In place of a fingerprint or a hash. */
#define NONE "-"

/* The words of a line. */
enum
{
  WORD_VERSION,
  WORD_FINGERPRINT,
  WORD_HASH,
  N_WORDS
};

char *
ink_stamp_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return g_build_filename (folder, ".inkpass", NULL);
}

static char *
place_of (const char *path)
{
  g_autofree char *folder = ink_stamp_folder (path), *name = g_path_get_basename (path);

  return g_strconcat (folder, G_DIR_SEPARATOR_S, name, ".stamp", NULL);
}

/* None if there is no stamp. */
static GStrv
read_lines (const char *path)
{
  g_autofree char *place = place_of (path), *text = NULL;

  return g_strsplit (g_file_get_contents (place, &text, NULL, NULL) ? g_strchomp (text) : "", "\n", -1);
}

/* NULL unless the line is sound. */
static GStrv
split_line (const char *line)
{
  g_auto (GStrv) words = g_strsplit (line, " ", -1);

  return g_strv_length (words) == N_WORDS &&
                 g_ascii_string_to_unsigned (words[WORD_VERSION], 10, 1, VERSION, NULL, NULL)
             ? g_steal_pointer (&words)
             : NULL;
}

/* The fingerprint for which @content was written, or NULL. */
static char *
vouch (GStrv lines, GBytes *content)
{
  g_autofree char *hash = content ? g_compute_checksum_for_bytes (G_CHECKSUM_MD5, content) : NULL;

  for (char **line = lines; hash && *line; line++)
    {
      g_auto (GStrv) words = split_line (*line);

      if (words && g_str_equal (words[WORD_HASH], hash))
        return g_strdup (words[WORD_FINGERPRINT]);
    }
  return NULL;
}

InkFileState
ink_stamp_check (const char *path, const char *fingerprint)
{
  GStatBuf status;

  if (g_lstat (path, &status) != 0)
    return INK_FILE_ABSENT;

  g_auto (GStrv) lines = read_lines (path);
  g_auto (GStrv) first = *lines ? split_line (*lines) : NULL;

  if (*lines && g_ascii_strtoll (*lines, NULL, 10) > VERSION)
    return INK_FILE_NEWER;
  if (! first || ! g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return INK_FILE_FOREIGN;

  g_autoptr (GBytes) content   = ink_file_read (path, NULL);
  g_autofree char   *made_from = vouch (lines, content);

  if (made_from)
    return g_str_equal (made_from, fingerprint) ? INK_FILE_CURRENT : INK_FILE_STALE;
  if (status.st_size == 0 || (content && ink_file_is_cut_picture (content)))
    return INK_FILE_STALE;
  /* With a second line, it is not known whether the announced file ever arrived. */
  return ! lines[1] && g_str_equal (first[WORD_FINGERPRINT], fingerprint) ? INK_FILE_RETOUCHED : INK_FILE_EDITED;
}

gboolean
ink_stamp_exists (const char *path)
{
  g_autofree char *place = place_of (path);

  return g_file_test (place, G_FILE_TEST_EXISTS);
}

static void
append_line (GString *text, const char *fingerprint, GBytes *content)
{
  g_autofree char *hash = fingerprint ? g_compute_checksum_for_bytes (G_CHECKSUM_MD5, content) : NULL;

  g_string_append_printf (text, "%d %s %s\n", VERSION, fingerprint ? fingerprint : NONE, hash ? hash : NONE);
}

gboolean
ink_stamp_announce (const char *path, const char *fingerprint, GBytes *content, GError **error)
{
  g_auto (GStrv)      lines = read_lines (path);
  g_autoptr (GBytes)  old   = ink_file_read (path, NULL);
  g_autofree char    *place = place_of (path), *old_fingerprint = vouch (lines, old);
  g_autoptr (GString) text = g_string_new (NULL);

  append_line (text, fingerprint, content);
  append_line (text, old_fingerprint, old);
  return g_file_set_contents (place, text->str, text->len, error);
}

void
ink_stamp_confirm (const char *path)
{
  g_auto (GStrv)   lines = read_lines (path);
  g_autofree char *place = place_of (path), *text = g_strconcat (*lines ? *lines : "", "\n", NULL);

  g_file_set_contents (place, text, -1, NULL);
}

void
ink_stamp_remove (const char *path)
{
  g_autofree char *place = place_of (path);

  g_unlink (place);
}
