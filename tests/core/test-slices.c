/* Volumes that come in slices (DICOM, TIFF, pictures), written here by their formats' specifications. */
#include "support/ink-ramp.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>
#include <sys/resource.h>
#include <tiffio.h>

static const char *
folder_of (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return g_intern_string (folder);
}

static void
append_element (GString *to, int group, int element, const char *value, int length)
{
  append_number (to, group | (guint32) element << 16, 4, FALSE);
  append_number (to, length + length % 2, 4, FALSE);
  append_number (g_string_append_len (to, value, length), 0, length % 2, FALSE);
}

/* Implicit VR, little-endian. */
static GString *
dicom_slice (const char *series, int z, double place, const char *slope)
{
  static const char   meta[]   = "DICM\2\0\0\0UL\4\0\x1a\0\0\0\2\0\x10\0UI\x12\0"
                                 "1.2.840.10008.1.2";
  GString            *file     = g_string_set_size (g_string_new (NULL), 128);
  g_autoptr (GString) pixels   = with_ramp (g_string_new (NULL), z, 1, FALSE);
  g_autofree char    *position = g_strdup_printf ("0\\0\\%.1f", place), *instance = g_strdup_printf ("%d", 9 - z);
  const struct
  {
    int         group, element;
    const char *value;
    int         length;
  } elements[] = {
    { 8, 0x16, "1.2.840.10008.5.1.4.1.1.2" },
    { 0x20, 0xe, series },
    { 0x20, 0x13, instance },
    { 0x20, 0x32, position },
    { 0x20, 0x37, "1\\0\\0\\0\\1\\0" },
    { 0x28, 2, "\1", 2 },
    { 0x28, 4, "MONOCHROME2 " },
    { 0x28, 0x10, "\5", 2 },
    { 0x28, 0x11, "\7", 2 },
    { 0x28, 0x30, "0.5\\0.25" },
    { 0x28, 0x100, "\20", 2 },
    { 0x28, 0x101, "\20", 2 },
    { 0x28, 0x102, "\17", 2 },
    { 0x28, 0x103, "\0", 2 },
    { 0x28, 0x1052, "0 " },
    { 0x28, 0x1053, slope },
    { 0x7fe0, 0x10, pixels->str, pixels->len },
  };

  memset (file->str, 0, 128);
  g_string_append_len (file, meta, sizeof meta);
  for (gsize i = 0; i < G_N_ELEMENTS (elements); i++)
    append_element (file, elements[i].group, elements[i].element, elements[i].value,
                    elements[i].length ? elements[i].length : (int) strlen (elements[i].value));
  return file;
}

static void
test_dicom (void)
{
  const char *path = NULL;
  guint       warnings;

  for (int z = 0; z < Z; z++)
    path = put ((const char *[]) { "c", "a", "d", "b" }[z], dicom_slice ("1.2.3", z, 2.5 * z, "1 "));
  put_text ("notes.txt", "not a slice");
  assert_ramp (folder_of (path), NONE, 2.5);

  put ("x1", dicom_slice ("1.2.4", 0, 0, "1 "));
  put ("x2", dicom_slice ("1.2.4", 1, 1, "2 "));
  assert_refused (folder_of (path), NONE, "2 DICOM series", "x1");
  assert_ramp (path, NONE, 2.5);

  g_autoptr (InkVolume) gapped = read_as (put ("x3", dicom_slice ("1.2.4", 2, 3, "1 ")), NONE, &warnings, NULL);

  g_assert_cmpuint (warnings, ==, 1);
  g_assert_cmpfloat (gapped->spacing[0], ==, 0.25);
  g_assert_cmpfloat (ink_volume_measure (gapped, &test_job).most, ==, 2 * ramp (X - 1, Y - 1, 1));

  GString *cut = dicom_slice ("1.2.3", 1, 2.5, "1 ");

  put ("a", g_string_truncate (cut, cut->len - 20));
  assert_refused (path, NONE, "/a", "cut off");
}

static void
test_dicom_reads (void)
{
  g_autoptr (InkReads) reads = ink_reads_new ();
  const char          *paths[Z];

  for (int z = 0; z < Z; z++)
    paths[z] = put ((const char *[]) { "c", "a", "d", "b" }[z], dicom_slice ("1.2.3", z, z, "1 "));

  g_autoptr (InkVolume) volume = ink_volume_read (paths[0], &NONE, NULL, &(InkJob) { 1, .reads = reads }, NULL);

  g_assert_nonnull (volume);
  for (int z = 0; z < Z; z++)
    g_assert_true (g_ptr_array_find_with_equal_func (reads->files, paths[z], g_str_equal, NULL));
}

/* Explicit VR, with the pixels in one run-length packed fragment; or, if @deflated, all of it packed. */
static GString *
packed_dicom (int z, gboolean deflated)
{
  static const struct
  {
    int element, value;
  } shorts[] = { { 2, 1 }, { 0x10, Y }, { 0x11, X }, { 0x100, 8 }, { 0x101, 8 }, { 0x102, 7 }, { 0x103, 0 } };
  static const char run_length[] = "DICM\2\0\0\0UL\4\0\x1c\0\0\0\2\0\x10\0UI\x14\0"
                                   "1.2.840.10008.1.2.5",
                    deflate[]    = "DICM\2\0\0\0UL\4\0\x1e\0\0\0\2\0\x10\0UI\x16\0"
                                   "1.2.840.10008.1.2.1.99";
  GString            *file       = g_string_new (NULL);
  g_autoptr (GString) set        = g_string_append_len (g_string_new (NULL),
                                                        "\x08\0\x16\0UI\x1a\0"
                                                               "1.2.840.10008.5.1.4.1.1.7",
                                                        34);

  for (gsize i = 0; i < G_N_ELEMENTS (shorts); i++)
    {
      append_number (set, 0x28 | shorts[i].element << 16, 4, FALSE);
      append_number (g_string_append_len (set, "US\2", 4), shorts[i].value, 2, FALSE);
    }
  append_number (g_string_append_len (set, "\xe0\x7f\x10\0OB\0", 8), deflated ? X * Y + 1 : G_MAXUINT32, 4, FALSE);
  if (! deflated)
    {
      append_element (set, 0xfffe, 0xe000, "", 0);
      append_number (set, 0xe000fffe | (guint64) (64 + 1 + X * Y) << 32, 8, FALSE);
      for (int i = 0; i < 16; i++)
        append_number (set, i == 0 ? 1 : i == 1 ? 64 : 0, 4, FALSE);
      g_string_append_c (set, X * Y - 1);
    }
  for (int i = 0; i < X * Y + deflated; i++)
    append_number (set, ramp (i % X, i / X, z), 1, FALSE);
  if (deflated)
    set = packed (set, G_ZLIB_COMPRESSOR_FORMAT_RAW);
  else
    append_element (set, 0xfffe, 0xe0dd, "", 0);
  while (file->len < 128)
    g_string_append_c (file, 0);
  g_string_append_len (file, deflated ? deflate : run_length, deflated ? sizeof deflate - 1 : sizeof run_length);
  return g_string_append_len (file, set->str, set->len);
}

static void
test_dicom_cut (void)
{
  const char *path = NULL;

  for (int deflated = 0; deflated < 2; deflated++)
    {
      for (int z = Z - 1; z >= 0; z--)
        path = put ((const char *[]) { "a.dcm", "b.dcm", "c.dcm", "d.dcm" }[z], packed_dicom (z, deflated));
      assert_ramp (path, NONE, 1);

      g_autoptr (GString) whole = packed_dicom (0, deflated);

      for (gsize length = deflated ? whole->len - 12 : 130; length < whole->len - 8; length += deflated ? 8 : 5)
        assert_refused (put ("a.dcm", g_string_new_len (whole->str, length)), NONE, "a.dcm", "again");
    }
}

static GString *
gray_map (const char *header, int z)
{
  GString *file = g_string_new (header);

  for (int i = 0; i < X * Y; i++)
    append_number (file, ramp (i % X, i / X, z), 1, FALSE);
  return file;
}

static void
test_stack (void)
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

static void
test_bad_slices (void)
{
  g_autoptr (GdkPixbuf) picture = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 64, 64);

  assert_refused (put ("cut.pgm", gray_map ("P5\n7 6\n255\n", 0)), NONE, "cut.pgm", "cut off");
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

static void
test_tiff (void)
{
  GString *cut = tiff_of ((Tiff) { "plain", Z, Z, 1, 1 });

  assert_ramp (put ("thumbnail.tif", tiff_of ((Tiff) { "plain", Z, Z, 1, 1, TRUE })), NONE, 1);
  assert_ramp (put ("run.tif", tiff_of ((Tiff) { "ImageJ=1\nimages=4\nspacing=2.5\n", Z, 1, 1, 1 })), NONE, 2.5);
  assert_refused (put ("cut.tif", g_string_truncate (cut, cut->len - 50)), NONE, "Page 4", "cut.tif");
  assert_refused (put ("complex.tif", tiff_of ((Tiff) { "plain", Z, Z, 5, 1 })), NONE, "complex.tif", "samples");
  assert_refused (put ("chroma.tif", tiff_of ((Tiff) { "plain", Z, Z, 1, 6 })), NONE, "chroma.tif", "RGB");
  assert_refused (put ("two.tif", tiff_of ((Tiff) { "ImageJ=1\nimages=4\nchannels=2\nslices=2\n", Z, Z, 1, 1 })), NONE,
                  "two.tif", "channels");

  g_autoptr (InkVolume) timed = read_as (
      put ("time.tif", tiff_of ((Tiff) { "ImageJ=1\nimages=6\nslices=3\nframes=2\n", 6, 6, 1, 1 })), NONE, NULL, NULL);

  g_assert_cmpint (timed->size[2], ==, 3);
  g_assert_cmpint (timed->frames, ==, 2);
}

static void
test_jpeg_tiff (void)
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

/* Gives a little-endian short of dicom_slice()'s group 0x28 another value. */
static GString *
with_dicom_short (GString *file, char element, char high, int value)
{
  gsize at = 0;

  while (memcmp (file->str + at, (char[]) { 0x28, 0, element, high, 2, 0, 0, 0 }, 8) != 0)
    at++;
  return with_number (file, at + 8, value, 2);
}

static void
test_claims (void)
{
  assert_refused (put_text ("wide.pgm", "P5\n30000 2\n255\nxx"), NONE, "wide.pgm", "30000 × 2");
  assert_refused (put ("wide.png", g_string_new_len ("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x75\x30\0\0\0\2", 24)), NONE,
                  "wide.png", "30000 × 2");
  assert_refused (put ("mask.dcm", with_dicom_short (dicom_slice ("1.2", 0, 0, "1 "), 0, 1, 1)), NONE, "mask.dcm",
                  "one bit");
}

static void
test_memory (void)
{
#ifdef __SANITIZE_ADDRESS__
  g_test_skip ("The sanitizer needs all of the address space");
#else
  const char   *swapped = put_text ("a_1024x1024x1024_uint16_be.raw", "");
  GString      *slice   = with_dicom_short (dicom_slice ("1.2", 0, 0, "1 "), 0, 1, 32);
  const char   *vast    = put ("vast.dcm", with_dicom_short (with_dicom_short (slice, 0x10, 0, 16000), 0x11, 0, 16000));
  struct rlimit before;

  g_assert_no_errno (truncate (swapped, (gint64) 2 << 30));
  g_assert_no_errno (getrlimit (RLIMIT_AS, &before));
  g_assert_no_errno (
      setrlimit (RLIMIT_AS, &(struct rlimit) { MIN (before.rlim_cur, (rlim_t) 3 << 30), before.rlim_max }));
  assert_refused (vast, NONE, "vast.dcm", "memory");
  assert_refused (swapped, NONE, "uint16_be.raw", "memory");
  g_assert_no_errno (setrlimit (RLIMIT_AS, &before));
#endif
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/slices/dicom-is-ordered-by-position-and-told-apart-by-series", test_dicom);
  g_test_add_func ("/slices/slices-stack-in-natural-order", test_stack);
  g_test_add_func ("/slices/every-dicom-slice-is-noted-as-read", test_dicom_reads);
  g_test_add_func ("/slices/dicom-may-be-cut-off-anywhere", test_dicom_cut);
  g_test_add_func ("/slices/a-cut-off-slice-is-refused", test_bad_slices);
  g_test_add_func ("/slices/tiff", test_tiff);
  g_test_add_func ("/slices/a-jpeg-tiff-gives-its-green", test_jpeg_tiff);
  g_test_add_func ("/slices/a-slice-is-refused-by-its-header", test_claims);
  g_test_add_func ("/slices/too-little-memory-is-told", test_memory);
  return g_test_run ();
}
