/* A name, which is read as that of a pass, as a pattern of frames and as a list; and after that line, a frame's stamp.
 */
#include "ink-fuzz.h"

#include <glib/gstdio.h>

#include "output/ink-stamp.h"
#include "sequence/ink-grouping.h"
#include "sources/passes/ink-names.h"

static void
check_pass (const char *name)
{
  const InkNameHint hint = ink_names_read (name);

  g_assert_true (hint.stem >= 0 && (gsize) hint.stem <= strlen (name));
  g_assert_true (hint.tag.role == INK_ROLE_OTHER || (hint.tag.role < INK_ROLE_OTHER && hint.rank > 0));
  g_assert_nonnull (ink_role_encodings (hint.tag.role)[hint.tag.encoding].nick);
}

/* The only file in the folder is that of @frame. */
static void
check_pattern (const char *name, int frame)
{
  g_autofree char *filled = ink_numbering_fill (name, frame), *guess = ink_numbering_guess (name);
  g_autofree char *path = ink_numbering_is_pattern (name) ? fuzz_write_file (filled, "x", 1) : NULL;
  int              first, last;

  g_assert_cmpint (ink_numbering_is_pattern (name), ==, ! g_str_equal (name, filled));
  g_assert_cmpuint (strlen (guess), ==, strlen (name));
  if (! path)
    return;

  g_autofree char *folder = g_path_get_dirname (path), *pattern = g_build_filename (folder, name, NULL);

  g_assert_true (ink_numbering_span (pattern, &first, &last));
  g_assert_true (first == frame && last == frame);
  g_remove (path);
}

/* Every name is a still, or one frame of one pass. */
static void
check_list (const char *text)
{
  g_auto (GStrv)        names  = g_strsplit (text, " ", 20);
  g_autoptr (GPtrArray) series = ink_grouping_sort ((const char *const *) names);

  for (guint i = 0; i < series->len; i++)
    {
      int first = G_MAXINT, last = G_MININT;

      ink_series_span (series->pdata[i], &first, &last);

      g_autofree char *path = ink_series_path (series->pdata[i], first);

      g_assert_true (g_strv_contains ((const char *const *) names, path));
    }
}

/* No stamp gives leave to replace a file whose hash it does not hold. */
static void
check_stamp (const guint8 *data, gsize size)
{
  g_autofree char *path = fuzz_write_file ("frame.png", "x", 1), *folder = ink_stamp_folder (path);
  g_autofree char *place = g_build_filename (folder, "frame.png.stamp", NULL);
  g_autofree char *hash  = g_compute_checksum_for_string (G_CHECKSUM_MD5, "x", 1);

  g_mkdir (folder, 0700);
  g_assert_true (g_file_set_contents_full (place, (const char *) data, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  g_assert_true (! ink_stamp_is_replaceable (ink_stamp_check (path, "abc")) ||
                 g_strstr_len ((const char *) data, size, hash));
  g_remove (place);
  g_remove (path);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree char *name = fuzz_take_line (&data, &size);

  check_pass (name);
  check_list (name);
  check_pattern (name, g_str_hash (name) % 10000000 >> size % 24);
  if (size > 0)
    check_stamp (data, size);
  return 0;
}
