/* Odd texts for the parsers that Inkpass has of its own: as people save them, and as fuzzing found them. */
#include "base/ink-file.h"
#include "sequence/ink-numbering.h"
#include "sources/mesh/ink-mesh-text.h"
#include "sources/volume/ink-volume-file.h"
#include "support/ink-studio.h"

#define META "DimSize = 2 2 2\nElementType = MET_USHORT\n"
#define DAT "Resolution: 2 2 2\nFormat: USHORT\n"

static void
put (const char *name, const char *text)
{
  g_free (test_write_file (name, text, strlen (text)));
}

/* Beside the header lies "a.raw", whose first voxel is 0x6162 if it is read as big-endian. */
static InkVolume *
read_header (const char *name, const char *text, gsize size, GPtrArray *warnings, GError **error)
{
  g_autofree char *path = test_write_file (name, text, size);

  put ("a.raw", "abcdefghijklmnop");
  return ink_volume_read (path, &(InkLayout) { { 0 } }, warnings, &test_job, error);
}

TEST ("a-spacing-is-read-or-else-named")
{
  static const struct
  {
    const char *text;
    gboolean    is_clear;
  } cases[] = {
    { "0.5,0.5,2.5", TRUE },  { "0,5\t0,5\t2,5", TRUE },  { "0,5;0,5;2,5", TRUE },
    { "0,5x0,5x2,5", TRUE },  { "0.5 0.5 2.5 mm", TRUE }, { "0,5,0,5,2,5", FALSE },
    { "0.5 0.5 2,5", FALSE }, { "2mm 2mm 5mm", FALSE },   { "2.5", FALSE },
  };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (cases); i++)
    {
      const char           *name = i % 2 ? "b.dat" : "b.mhd", *spacing = cases[i / 2].text;
      const gboolean        is_clear = cases[i / 2].is_clear;
      g_autofree char      *text     = i % 2
                                           ? g_strconcat (DAT "RawFile: a.raw\nSliceThickness: ", spacing, NULL)
                                           : g_strconcat (META "ElementSpacing = ", spacing, "\nElementDataFile = a.raw", NULL);
      g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
      g_autoptr (InkVolume) volume   = read_header (name, text, strlen (text), warnings, NULL);

      g_assert_cmpfloat (volume->spacing[0], ==, is_clear ? 0.5 : 1);
      g_assert_cmpfloat (volume->spacing[2], ==, is_clear ? 2.5 : 1);
      g_assert_cmpuint (warnings->len, ==, ! is_clear);
      g_assert_true (is_clear || (strstr (warnings->pdata[0], spacing) && strstr (warnings->pdata[0], name)));
    }
}

TEST ("byte-orders-and-names-are-read-as-typed")
{
  static const char *const cases[][2] = {
    { "b.mhd", META "BinaryDataByteOrderMSB = 1\nElementDataFile = a.raw" },
    { "b.mhd", META "ElementByteOrderMSB = yes\nElementDataFile = a.raw" },
    { "b.dat", DAT "ByteOrder: MSB\nRawFile: a.raw" },
    { "b.dat", "# Sch\xe4"
               "del\n" DAT "ByteOrder: big\nRawFile: SCHÄDEL 1.raw" },
  };

  /* As macOS writes the name. */
  put ("Scha\xcc\x88"
       "del 1.raw",
       "abcdefghijklmnop");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError)    error  = NULL;
      g_autoptr (InkVolume) volume = read_header (cases[i][0], cases[i][1], strlen (cases[i][1]), NULL, &error);

      g_assert_no_error (error);
      g_assert_cmpfloat (ink_voxel_value (volume->type, g_bytes_get_data (volume->bytes, NULL)), ==, 0x6162);
    }
}

TEST ("utf-16-is-named-as-the-cause")
{
  static const char *const cases[][3] = {
    { "b.mhd", "UTF-16LE", "\xef\xbb\xbf" META "ElementDataFile = a.raw" },
    { "c.dat", "UTF-16BE", "\xef\xbb\xbf" DAT "RawFile: a.raw" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      gsize              size;
      g_autofree char   *text  = g_convert (cases[i][2], -1, cases[i][1], "UTF-8", NULL, &size, NULL);
      g_autoptr (GError) error = NULL;

      g_assert_null (read_header (cases[i][0], text, size, NULL, &error));
      test_assert_mentions (error, cases[i][0], "UTF-16", "UTF-8", NULL);
    }

  g_autoptr (InkVolume) voxels = read_header ("d_3x3x2_uint8.dat",
                                              "\xff\xfe"
                                              "abcdefghijklmnop",
                                              18, NULL, NULL);

  g_assert_nonnull (voxels);
}

#define PLY(end)                                                                                                       \
  "ply" end "format ascii 1.0" end "element\tvertex\t1" end "property float x" end "property float y" end              \
  "property float z" end "end_header" end

TEST ("all-vertices-are-shifted-or-none")
{
  static const char *const cases[][3] = {
    { "obj", "v 1000,5 2000,25 3 # a, b\r\n", "v 0.5 0.25 3 # a, b\r\n" },
    { "obj", "v 1001 2001 3\rv\t1002\t2002\t3\r", "v 1 1 3\rv\t2 2 3\r" },
    { "ply", PLY ("\r") "1001 2001 3\r", PLY ("\r") "1 1 3\r" },
    { "ply", "PLY\nEND_HEADER\n", NULL },
    { "obj", "v 1001 2001 \\\n3\n", NULL },
    { "obj", "v\nv 1001 2001 3\n", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GBytes) file    = g_bytes_new_static (cases[i][1], strlen (cases[i][1]));
      g_autoptr (GBytes) shifted = ink_mesh_text_shift (file, cases[i][0], (InkVec3) { 1000, 2000, 0 });
      g_autofree char *text = shifted ? g_strndup (g_bytes_get_data (shifted, NULL), g_bytes_get_size (shifted)) : NULL;

      g_assert_false (ink_mesh_text_is_cut (file, cases[i][0]));
      g_assert_cmpstr (text, ==, cases[i][2]);
    }
}

TEST ("a-digit-may-follow-the-number")
{
  g_autofree char *pattern = test_write_file ("Tür ###2.png", "x", 1);
  int              first, last;

  put ("Tür 0072.png", "x");
  put ("Tür 10002.png", "x");
  g_assert_true (ink_numbering_span (pattern, &first, &last));
  g_assert_cmpint (first, ==, 7);
  g_assert_cmpint (last, ==, 1000);
}

TEST ("what-windows-leaves-in-a-folder-is-not-listed")
{
  g_autofree char *scan   = test_write_file ("disc/scan.nii", "a", 1),
                  *thumbs = test_write_file ("disc/Thumbs.db", "a", 1),
                  *look = test_write_file ("disc/desktop.ini", "a", 1), *folder = g_path_get_dirname (scan);
  g_autoptr (GPtrArray) files = ink_file_list (folder);

  g_assert_cmpuint (files->len, ==, 1);
}
