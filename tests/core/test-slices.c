/* Volumes that come in slices (TIFF, pictures), written here by their formats' specifications. */
#include "support/ink-ramp.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <tiffio.h>

static GString *
gray_map (const char *header, int z)
{
  GString *file = g_string_new (header);

  for (int i = 0; i < X * Y; i++)
    append_number (file, ramp (i % X, i / X, z), 1, FALSE);
  return file;
}

TEST ("slices-stack-in-natural-order")
{
  const char *path = NULL;

  for (int z = 0; z < Z; z++)
    path = put ((const char *[]) { "Slice 8.pgm", "slice 9.PGM", "slice 10.pgm", "slice 11.pgm" }[z],
                gray_map ("P5\n7 5\n255\n", z));
  assert_ramp (path, NONE, 1);
  assert_ramp (folder_of (path), NONE, 1);
  assert_refused (put ("alone.pgm", gray_map ("P5\n7 5\n255\n", 0)), NONE, "alone.pgm", "single slice");
  put ("slice 12.pgm", gray_map ("P5\n5 7\n255\n", 0));
  assert_refused (path, NONE, "slice 12.pgm", "5 × 7");
}

/* Writes the ramp's slices from @first on, under each of @names. Returns the first one's path. */
static const char *
put_stack (int first, const char *names)
{
  g_auto (GStrv) each = g_strsplit (names, "|", -1);
  const char    *path = NULL;

  for (int z = (int) g_strv_length (each); z-- > 0;)
    path = put (each[z], gray_map ("P5\n7 5\n255\n", (first + z) % 5));
  return path;
}

TEST ("stacks-and-channels-in-one-folder-stay-apart")
{
  /* The ramp, and beside it something else. */
  static const char *const pairs[][2] = {
    { "a/arm1.pgm|a/arm2.pgm|a/arm3.pgm|a/arm4.pgm", "a/leg1.pgm|a/leg2.pgm|a/leg3.pgm" },
    { "b/s1_1.pgm|b/s1_2.pgm|b/s1_3.pgm|b/s1_4.pgm", "b/s2_1.pgm|b/s2_2.pgm|b/s2_3.pgm" },
    { "c/z0_c0.pgm|c/z1_c0.pgm|c/z2_c0.pgm|c/z3_c0.pgm", "c/z0_c1.pgm|c/z1_c1.pgm|c/z2_c1.pgm|c/z3_c1.pgm" },
    { "d/1_1.pgm|d/2_1.pgm|d/3_1.pgm|d/4_1.pgm", "d/1_2.pgm|d/2_2.pgm|d/3_2.pgm|d/4_2.pgm" },
    { "e/IM1001.pgm|e/IM1002.pgm|e/IM1003.pgm|e/IM1004.pgm", "e/IM2001.pgm|e/IM2002.pgm|e/IM2003.pgm" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      const char *path = put_stack (0, pairs[i][0]), *other = put_stack (1, pairs[i][1]);

      assert_ramp (path, NONE, 1);
      assert_ramp (folder_of (path), (InkLayout) { .series = 1 }, 1);
      assert_refused (folder_of (path), NONE, "series=2", strrchr (other, '/') + 1);
    }
  assert_ramp (put_stack (0, "f/1_0912.pgm|f/2_0931.pgm|f/3_0957.pgm|f/4_1003.pgm"), NONE, 1);
  assert_ramp (put_stack (0, "g/0.5mm.pgm|g/0.75mm.pgm|g/1.0mm.pgm|g/1.25mm.pgm"), NONE, 1);
  assert_ramp (put_stack (0, "h/10.pgm|h/20.pgm|h/30.pgm|h/40.pgm"), NONE, 1);
}

TEST ("a-missing-slice-leaves-a-gap")
{
  guint                 warnings;
  g_autoptr (InkVolume) volume = read_as (put_stack (0, "s1.pgm|s2.pgm|s4.pgm|s5.pgm"), NONE, &warnings, NULL);

  g_assert_cmpuint (warnings, ==, 1);
  for (int z = 0; z < Z; z++)
    g_assert_cmpfloat (volume->places[z].z, ==, z + (z > 1));
}

TEST ("a-cut-off-slice-is-refused")
{
  g_autoptr (GdkPixbuf) picture = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 64, 64);

  /* On Windows teem reads it, and counts what is missing. */
  assert_refused (put ("cut.pgm", gray_map ("P5\n7 6\n255\n", 0)), NONE, "cut.pgm",
                  G_DIR_SEPARATOR == '/' ? "cut off" : "not 42");
  gdk_pixbuf_fill (picture, 0x808080ff);
  for (int i = 0; i < 2; i++)
    {
      const char      *name  = i ? "cut.bmp" : "cut.jpeg";
      g_autofree char *bytes = NULL;
      gsize            size;

      g_assert_true (gdk_pixbuf_save_to_buffer (picture, &bytes, &size, strchr (name, '.') + 1, NULL, NULL));
      assert_refused (put (name, g_string_new_len (bytes, size - 10)), NONE, name, "cut off");
    }
}

typedef struct
{
  const char *description;
  int         pages, described; /* Of the ramp: those whose pixels are there, and those that have a directory. */
  int         format, colors;
  gboolean    thumbnail;
} Tiff;

static GString *
tiff_of (Tiff tiff)
{
  GString    *file = g_string_append_len (g_string_append_len (g_string_new (NULL), "II*\0\0\0\0", 8), tiff.description,
                                          strlen (tiff.description) / 2 * 2 + 1);
  const gsize start = g_string_append_c (file, 0)->len;

  with_number (with_ramp (file, 0, tiff.pages, FALSE), 4, start + 2 * X * Y * tiff.pages, 4);
  for (int z = 0; z < tiff.described + tiff.thumbnail; z++)
    {
      const gboolean small     = z == tiff.described;
      const guint32  tags[][2] = { { 254, small },
                                   { 256, small ? 2 : X },
                                   { 257, Y },
                                   { 258, 16 },
                                   { 262, tiff.colors },
                                   { 270, 8 },
                                   { 273, start + 2 * X * Y * z * ! small },
                                   { 279, 2 * X * Y },
                                   { 339, tiff.format } };

      append_number (file, G_N_ELEMENTS (tags), 2, FALSE);
      for (gsize i = 0; i < G_N_ELEMENTS (tags); i++)
        {
          append_number (file, tags[i][0] | (tags[i][0] == 270 ? 2 : 4) << 16, 4, FALSE);
          append_number (file, tags[i][0] == 270 ? start - 8 : 1, 4, FALSE);
          append_number (file, tags[i][1], 4, FALSE);
        }
      append_number (file, z + 1 < tiff.described + tiff.thumbnail ? file->len + 4 : 0, 4, FALSE);
    }
  return file;
}

TEST ("tiff")
{
  GString *cut = tiff_of ((Tiff) { "plain", Z, Z, 1, 1 });

  assert_ramp (put ("thumbnail.tif", tiff_of ((Tiff) { "plain", Z, Z, 1, 1, TRUE })), NONE, 1);
  assert_ramp (put ("run.tif", tiff_of ((Tiff) { "ImageJ=1\nimages=4\nspacing=2.5\n", Z, 1, 1, 1 })), NONE, 2.5);
  assert_refused (put ("cut.tif", g_string_truncate (cut, cut->len - 50)), NONE, "Page 4", "cut.tif");
  assert_refused (put ("complex.tif", tiff_of ((Tiff) { "plain", Z, Z, 5, 1 })), NONE, "complex.tif", "samples");
  assert_refused (put ("chroma.tif", tiff_of ((Tiff) { "plain", Z, Z, 1, 6 })), NONE, "chroma.tif", "RGB");

  g_autoptr (InkVolume) timed = read_as (
      put ("time.tif", tiff_of ((Tiff) { "ImageJ=1\nimages=6\nslices=3\nframes=2\n", 6, 6, 1, 1 })), NONE, NULL, NULL);

  g_assert_cmpint (timed->size[2], ==, 3);
  g_assert_cmpint (timed->frames, ==, 2);
}

/* Asserts that the second channel of a TIFF of eight pages is made of these. */
static void
assert_second_channel (const char *description, const int pages[Z])
{
  const char           *path   = put ("two.tif", tiff_of ((Tiff) { description, 2 * Z, 2 * Z, 1, 1 }));
  g_autoptr (InkVolume) volume = read_as (path, (InkLayout) { .series = 2 }, NULL, NULL);

  assert_refused (path, NONE, "two.tif", "series=2");
  g_assert_cmpint (volume->size[2], ==, Z);
  for (int z = 0; z < Z; z++)
    g_assert_cmpfloat_with_epsilon (voxel_at (volume, 0, 0, z), ramp (0, 0, pages[z]), 0.01);
}

#define OME(pixels)                                                                                                    \
  "<?xml version='1.0'?><OME><Image><Pixels SizeX='7' SizeY='5' SizeZ='4' SizeT='1' " pixels "/></Image></OME>"

TEST ("one-channel-of-a-tiff-is-chosen")
{
  assert_second_channel ("ImageJ=1\nimages=8\nchannels=2\nslices=4\n", (int[]) { 1, 3, 5, 7 });
  assert_second_channel (OME ("SizeC='2' DimensionOrder='XYCZT'"), (int[]) { 1, 3, 5, 7 });
  assert_second_channel (OME ("SizeC='2' DimensionOrder='XYZCT'"), (int[]) { 4, 5, 6, 7 });
}

TEST ("ome-tiff-tells-its-spacing")
{
  const char *sizes = OME ("SizeC='1' DimensionOrder='XYZCT' PhysicalSizeX='0.5' PhysicalSizeY='0.5' "
                           "PhysicalSizeZ='2500' PhysicalSizeZUnit='nm'");

  assert_ramp (put ("cells.ome.tif", tiff_of ((Tiff) { sizes, Z, Z, 1, 1 })), NONE, 2.5);
}

TEST ("a-jpeg-tiff-gives-its-green")
{
  const char *path = put_text ("color.tif", "");
  TIFF       *tiff = TIFFOpen (path, "w");
  guint8      pixels[16 * 16 * 3];

  for (int z = 0; z < 2; z++)
    {
      static const int tags[][2] = { { TIFFTAG_IMAGEWIDTH, 16 },
                                     { TIFFTAG_IMAGELENGTH, 16 },
                                     { TIFFTAG_BITSPERSAMPLE, 8 },
                                     { TIFFTAG_SAMPLESPERPIXEL, 3 },
                                     { TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG },
                                     { TIFFTAG_COMPRESSION, COMPRESSION_JPEG },
                                     { TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_YCBCR },
                                     { TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB } };

      for (gsize i = 0; i < G_N_ELEMENTS (tags); i++)
        TIFFSetField (tiff, tags[i][0], tags[i][1]);
      for (gsize i = 0; i < sizeof pixels; i++)
        pixels[i] = i % 3 == 1 ? 200 : 40;
      TIFFWriteEncodedStrip (tiff, 0, pixels, sizeof pixels);
      TIFFWriteDirectory (tiff);
    }
  TIFFClose (tiff);

  g_autoptr (InkVolume) volume = read_as (path, NONE, NULL, NULL);

  g_assert_cmpfloat_with_epsilon (ink_volume_measure (volume, &test_job).mean, 200, 3);
}

TEST ("a-slice-is-refused-by-its-header")
{
  assert_refused (put_text ("wide.pgm", "P5\n30000 2\n255\nxx"), NONE, "wide.pgm", "30000 × 2");
  assert_refused (put ("wide.png", g_string_new_len ("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x75\x30\0\0\0\2", 24)), NONE,
                  "wide.png", "30000 × 2");
}
