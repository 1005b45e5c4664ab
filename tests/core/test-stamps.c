/* Which files are Inkpass's own, to be replaced. */
#include <glib/gstdio.h>

#include "output/ink-deliver.h"
#include "support/ink-ramp.h"

#define FRAME "a frame\n"

static void
deliver (const char *path, const char *text, const char *fingerprint)
{
  g_autoptr (GBytes) content = g_bytes_new (text, strlen (text));

  g_assert_true (ink_deliver (&(InkDelivery) { path, content, fingerprint }, 1, NULL));
}

static void
put_stamp (const char *path, const char *text)
{
  g_autofree char *folder = ink_stamp_folder (path), *place = g_build_filename (folder, "1.png.stamp", NULL);

  g_mkdir (folder, 0700);
  g_assert_true (g_file_set_contents (place, text, -1, NULL));
}

TEST ("tell-our-files-from-changed-and-foreign-ones")
{
  const char *path = put_text ("1.png", FRAME);

  g_assert_cmpint (ink_stamp_check (path, "a"), ==, INK_FILE_FOREIGN);
  deliver (path, FRAME, "a");
  g_assert_cmpint (ink_stamp_check (path, "a"), ==, INK_FILE_CURRENT);
  g_assert_cmpint (ink_stamp_check (path, "b"), ==, INK_FILE_STALE);
  put_text ("1.png", "retouched");
  g_assert_cmpint (ink_stamp_check (path, "a"), ==, INK_FILE_RETOUCHED);
  g_assert_cmpint (ink_stamp_check (path, "b"), ==, INK_FILE_EDITED);
  g_file_set_contents (path, "", 0, NULL);
  g_assert_cmpint (ink_stamp_check (path, "a"), ==, INK_FILE_STALE);
  put_stamp (path, "2 a hash tail\n");
  g_assert_cmpint (ink_stamp_check (path, "a"), ==, INK_FILE_FOREIGN);
  put_stamp (path, "3 of another kind\n");
  g_assert_cmpint (ink_stamp_check (path, "a"), ==, INK_FILE_NEWER);
  g_remove (path);
  g_assert_cmpint (ink_stamp_check (path, "a"), ==, INK_FILE_ABSENT);
}

TEST ("a-killed-job-leaves-no-file-unclaimed")
{
  const char        *path = put_text ("1.png", FRAME);
  g_autoptr (GBytes) next = g_bytes_new_static ("next", 4);

  deliver (path, FRAME, "a");
  g_assert_true (ink_stamp_announce (path, "b", next, NULL));
  g_assert_cmpint (ink_stamp_check (path, "b"), ==, INK_FILE_STALE);
  put_text ("1.png", "next");
  g_assert_cmpint (ink_stamp_check (path, "b"), ==, INK_FILE_CURRENT);
}

TEST ("every-version-is-read")
{
  for (int version = 1; version <= 2; version++)
    {
      g_autofree char *name    = g_strdup_printf ("tests/fixtures/frame-v%d.stamp", version);
      g_autofree char *fixture = test_project_file (name), *text = NULL;
      const char      *path = put_text ("1.png", FRAME);

      g_assert_true (g_file_get_contents (fixture, &text, NULL, NULL));
      put_stamp (path, text);
      g_assert_cmpint (ink_stamp_check (path, "0123456789abcdef0123456789abcdef"), ==, INK_FILE_CURRENT);
      g_assert_cmpint (ink_stamp_check (path, "other"), ==, INK_FILE_STALE);
      put_text ("1.png", "retouched");
      g_assert_cmpint (ink_stamp_check (path, "other"), ==, INK_FILE_EDITED);
    }
}
