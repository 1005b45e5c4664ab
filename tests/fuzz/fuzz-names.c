/* A name, which is read as that of a pass and as a pattern of frames; and after that line, a frame's stamp. */
#include "ink-fuzz.h"

#include <glib/gstdio.h>

#include "scene/ink-names.h"
#include "sequence/ink-numbering.h"
#include "sequence/ink-stamp.h"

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

static void
check_stamp (const guint8 *data, gsize size)
{
  g_autofree char *path = fuzz_write_file ("frame.png", "x", 1), *folder = g_path_get_dirname (path);
  g_autofree char *place = g_build_filename (folder, ".inkpass", "frame.png.stamp", NULL), *genuine = NULL;

  ink_stamp_write (path, "abc");
  g_assert_true (g_file_get_contents (place, &genuine, NULL, NULL));
  g_assert_true (g_file_set_contents_full (place, (const char *) data, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  g_assert_cmpint (ink_stamp_holds (path, "abc"), ==, size == strlen (genuine) && memcmp (data, genuine, size) == 0);
  g_remove (place);
  g_remove (path);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree char *name = fuzz_take_line (&data, &size);

  check_pass (name);
  check_pattern (name, g_str_hash (name) % 10000000 >> size % 24);
  if (size > 0)
    check_stamp (data, size);
  return 0;
}
