/* OpenEXR files, written here by the format's specification. */
#include "sources/passes/ink-exr.h"
#include "support/ink-studio.h"

#ifdef G_OS_UNIX
#include <sys/resource.h>
#endif

enum
{
  HALF  = 1,
  FLOAT = 2,
  B44   = 6,
  WIDTH = 6,
};

typedef struct
{
  const char *channels; /* A letter for each, in the order of the alphabet. */
  int         type, compression, width, height;
  int         frame_width; /* Of the display window, if that is not as wide as the data. */
} Part;

static void
append_number (GString *to, guint64 bits, int size)
{
  for (int i = 0; i < size; i++)
    g_string_append_c (to, (char) (bits >> 8 * i));
}

static void
start_attribute (GString *to, const char *name, const char *type, gsize size)
{
  append_number (g_string_append_len (g_string_append_len (to, name, strlen (name) + 1), type, strlen (type) + 1), size,
                 4);
}

static void
append_attribute (GString *to, const char *name, const char *type, int size, guint64 bits)
{
  start_attribute (to, name, type, size);
  append_number (to, bits, size);
}

static void
append_header (GString *to, Part part)
{
  start_attribute (to, "channels", "chlist", 18 * strlen (part.channels) + 1);
  for (const char *letter = part.channels; *letter; letter++)
    {
      append_number (to, *letter, 2);
      append_number (to, part.type, 8);
      append_number (to, 0x100000001, 8);
    }
  g_string_append_c (to, 0);
  for (int i = 0; i < 2; i++)
    {
      start_attribute (to, i ? "displayWindow" : "dataWindow", "box2i", 16);
      append_number (to, 0, 8);
      append_number (to, (i && part.frame_width ? part.frame_width : part.width) - 1, 4);
      append_number (to, part.height - 1, 4);
    }
  append_attribute (to, "compression", "compression", 1, part.compression);
  append_attribute (to, "lineOrder", "lineOrder", 1, 0);
  append_attribute (to, "pixelAspectRatio", "float", 4, 0x3f800000);
  append_attribute (to, "screenWindowCenter", "v2f", 8, 0);
  append_attribute (to, "screenWindowWidth", "float", 4, 0x3f800000);
}

/* The file's channel number c holds 2 to the power of c + 4 y in row y. */
static GString *
picture (Part part)
{
  GString  *file = g_string_new_len ("v/1\1\2\0\0", 8);
  const int size = 2 * part.type, count = (int) strlen (part.channels);

  append_header (file, part);
  g_string_append_c (file, 0);
  append_number (file, file->len + 8, 8);
  append_number (file, 0, 4);
  append_number (file, size * count * part.width * part.height, 4);
  for (int y = 0; y < part.height; y++)
    for (int i = 0; i < count * part.width; i++)
      append_number (
          file, part.type == HALF ? (15 + i / part.width + 4 * y) << 10 : (127 + i / part.width + 4 * y) << 23, size);
  return file;
}

/* The headers of @count parts, of which the last is @last, and no pixels. */
static GString *
headers (int count, Part part, Part last)
{
  GString *file = g_string_new_len ("v/1\1\2\x10\0", 8);

  for (int i = 0; i < count; i++)
    {
      append_header (file, i + 1 < count ? part : last);
      append_attribute (file, "name", "string", 1, 'a' + i);
      append_attribute (file, "chunkCount", "int", 4, i + 1 < count ? part.height : last.height);
      start_attribute (file, "type", "string", 13);
      g_string_append_len (file, "scanlineimage", 14);
    }
  append_number (file, 0, 8);
  return file;
}

/* Takes over @content. */
static GPtrArray *
read_file (GString *content, GError **error)
{
  g_autofree char *path = test_write_file ("shot.exr", content->str, content->len);

  g_string_free (content, TRUE);
  return ink_exr_read (path, INK_ALL_ROLES, &test_job, error);
}

static void
assert_refused (GString *content, const char *word)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (read_file (content, &error));
  test_assert_mentions (error, "shot.exr", word, NULL);
}

/* @order has the file's channel for each of the pass. */
static void
assert_channels (Part part, const char *order)
{
  g_autoptr (GError)    error  = NULL;
  g_autoptr (GPtrArray) passes = read_file (picture (part), &error);

  g_assert_no_error (error);

  const InkPlane *plane = ((InkFound *) passes->pdata[0])->plane;

  g_assert_cmpint (plane->channels, ==, strlen (order));
  for (int i = 0; i < part.width * part.height * plane->channels; i++)
    g_assert_cmpfloat (plane->data[i], ==,
                       1 << ((strchr (part.channels, order[i % plane->channels]) - part.channels) +
                             4 * (i / plane->channels / part.width)));
}

TEST ("channels-keep-their-order-in-half-and-float")
{
  for (int type = HALF; type <= FLOAT; type++)
    {
      assert_channels ((Part) { "ABGR", type, 0, WIDTH, 1 }, "RGBA");
      assert_channels ((Part) { "BGR", type, 0, WIDTH, 1 }, "RGB");
      assert_channels ((Part) { "XYZ", type, 0, WIDTH, 1 }, "XYZ");
      assert_channels ((Part) { "WXYZ", type, 0, WIDTH, 1 }, "XYZW");
    }
}

TEST ("a-chunk-that-did-not-shrink-is-taken-as-it-is")
{
  assert_channels ((Part) { "BGR", FLOAT, B44, WIDTH, 3 }, "RGB");
  assert_channels ((Part) { "BGR", HALF, B44, WIDTH, 1 }, "RGB");
}

TEST ("a-cut-off-or-missing-file-is-named")
{
  g_autoptr (GString) whole = picture ((Part) { "BGR", HALF, 0, WIDTH, 1 });
  g_autoptr (GError)  error = NULL;

  for (gsize length = 1; length < whole->len; length++)
    assert_refused (g_string_new_len (whole->str, length), "cut off");
  g_assert_null (ink_exr_read ("gone.exr", INK_ALL_ROLES, &test_job, &error));
  test_assert_mentions (error, "gone.exr", "does not exist", NULL);
}

TEST ("every-part-is-measured-before-any-is-read")
{
  assert_refused (headers (2, (Part) { "Z", FLOAT, 0, WIDTH, 1 }, (Part) { "Z", FLOAT, 0, 40000, 1, WIDTH }),
                  "40000 × 1");
}

TEST ("the-memory-of-all-parts-is-added-up")
{
#ifdef __SANITIZE_ADDRESS__
  g_test_skip ("The sanitizer needs all of the address space");
#elif defined(G_OS_WIN32)
  g_test_skip ("Windows has no setrlimit()");
#else
  const Part    part = { "ABGR", HALF, 0, 12000, 8000 };
  struct rlimit before;

  g_assert_no_errno (getrlimit (RLIMIT_AS, &before));
  g_assert_no_errno (
      setrlimit (RLIMIT_AS, &(struct rlimit) { MIN (before.rlim_cur, (rlim_t) 8 << 30), before.rlim_max }));
  assert_refused (headers (8, part, part), "memory");
  g_assert_no_errno (setrlimit (RLIMIT_AS, &before));
#endif
}

TEST ("only-the-passes-that-are-needed-are-decoded")
{
  g_autoptr (GString) content = picture ((Part) { "BGRZ", FLOAT, 0, WIDTH, 1 });
  g_autofree char    *path    = test_write_file ("shot.exr", content->str, content->len);

  for (int wanted = FALSE; wanted <= TRUE; wanted++)
    {
      g_autoptr (GPtrArray) passes = ink_exr_read (path, wanted ? INK_ROLE_BIT (INK_ROLE_DEPTH) : 0, &test_job, NULL);

      g_assert_cmpuint (passes->len, ==, 2);
      for (guint i = 0; i < passes->len; i++)
        {
          const InkFound *found = passes->pdata[i];

          g_assert_cmpint (found->plane->width, ==, wanted || found->guess.tag.role == INK_ROLE_COLOR ? WIDTH : 1);
        }
    }
}
