/* Volume files, written here by their formats' specifications, hold a known function of x, y and z. */
#include "base/ink-error.h"
#include "base/ink-random.h"
#include "support/ink-studio.h"
#include "volume/ink-field.h"
#include "volume/ink-volume-file.h"

#include <glib/gstdio.h>

enum
{
  X     = 7,
  Y     = 5,
  Z     = 4,
  COUNT = X * Y * Z
};

static int
ramp (int x, int y, int z)
{
  return 3 + x + 10 * y + 50 * z;
}

static void
append_number (GString *to, guint64 bits, int size, gboolean big)
{
  for (int i = 0; i < size; i++)
    g_string_append_c (to, (char) (bits >> 8 * (big ? size - 1 - i : i)));
}

static guint32
bits_of (float value)
{
  guint32 bits;

  memcpy (&bits, &value, sizeof bits);
  return bits;
}

static GString *
with_ramp (GString *to, int first, int count, gboolean big)
{
  for (int i = first * X * Y; i < (first + count) * X * Y; i++)
    append_number (to, ramp (i % X, i / X % Y, i / X / Y), 2, big);
  return to;
}

/* Takes over @content. The path lasts. */
static const char *
put (const char *name, GString *content)
{
  g_autofree char *path = test_write_file (name, content->str, content->len);

  g_string_free (content, TRUE);
  return g_intern_string (path);
}

static const char *
put_text (const char *name, const char *text)
{
  return put (name, g_string_new (text));
}

static const char *
folder_of (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return g_intern_string (folder);
}

static GString *
packed (GString *plain, GZlibCompressorFormat format)
{
  g_autoptr (GZlibCompressor) zlib = g_zlib_compressor_new (format, 6);
  GString                    *out  = g_string_set_size (g_string_new (NULL), plain->len + 200);
  gsize                       taken, given;

  g_converter_convert (G_CONVERTER (zlib), plain->str, plain->len, out->str, out->len, G_CONVERTER_INPUT_AT_END, &taken,
                       &given, NULL);
  g_string_free (plain, TRUE);
  return g_string_truncate (out, given);
}

static InkVolume *
read_as (const char *path, InkLayout layout, guint *n_warnings, GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  InkVolume            *volume   = ink_volume_read (path, &layout, warnings, &test_job, error);

  if (n_warnings)
    *n_warnings = warnings->len;
  return volume;
}

static void
assert_ramp (const char *path, InkLayout layout, double slice_spacing)
{
  g_autoptr (GError)    error  = NULL;
  g_autoptr (InkVolume) volume = read_as (path, layout, NULL, &error);
  float                 shares[COUNT];

  g_assert_no_error (error);
  g_assert_cmpmem (volume->size, sizeof volume->size, ((int[]) { X, Y, Z }), 3 * sizeof (int));
  g_assert_cmpfloat_with_epsilon (volume->spacing[2], slice_spacing, 1e-6);
  ink_volume_shares (volume, 0, COUNT, 0, 1000, shares);
  for (int i = 0; i < COUNT; i++)
    g_assert_cmpfloat_with_epsilon (1000 * shares[i], ramp (i % X, i / X % Y, i / X / Y), 0.01);
}

static void
assert_refused (const char *path, InkLayout layout, const char *word, const char *other)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (read_as (path, layout, NULL, &error));
  test_assert_mentions (error, word, other, NULL);
}

#define NONE ((InkLayout) { { 0 } })
#define RAMP(big) with_ramp (g_string_new (NULL), 0, Z, big)

static void
test_raw (void)
{
  GString            *twice = packed (with_ramp (g_string_new (NULL), 0, 1, FALSE), G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GString) rest  = packed (with_ramp (g_string_new (NULL), 1, Z - 1, FALSE), G_ZLIB_COMPRESSOR_FORMAT_GZIP);

  assert_ramp (put ("Schädel 7X5X4_UINT16.RAW", RAMP (FALSE)), NONE, 1);
  assert_ramp (put ("a_7x5x4_uint16_be.raw", RAMP (TRUE)), NONE, 1);
  assert_ramp (put ("b_7x5x4_ushort.raw.gz", g_string_append_len (twice, rest->str, rest->len)), NONE, 1);
  assert_ramp (put ("c.bin", g_string_append_c (with_ramp (g_string_new ("odd"), 0, Z, TRUE), '\n')),
               (InkLayout) { { X, Y, Z }, 3, INK_VOXEL_INT16, INK_ORDER_BIG }, 1);
  assert_refused (put ("d_7x5x5_uint16.raw", RAMP (FALSE)), NONE, "280", "350");
  assert_refused (put ("e_7x5x3_uint16.raw", RAMP (FALSE)), NONE, "280", "210");
  assert_refused (
      put ("f_7x5x4_uint16.raw.gz", g_string_truncate (packed (RAMP (FALSE), G_ZLIB_COMPRESSOR_FORMAT_GZIP), 60)), NONE,
      "f_7x5x4", "cut off");
}

/* Two noisy balls. */
static GString *
blobs (const int size[3], InkVoxelType type, gboolean big, guint32 seed)
{
  GString *bytes = g_string_new (NULL);

  for (int i = 0; i < size[0] * size[1] * size[2]; i++)
    {
      const int   column = i % size[0], row = i / size[0] % size[1], slice = i / size[0] / size[1];
      const float x = (float) column / size[0], y = (float) row / size[1], z = (float) slice / size[2];
      const float level = 0.55f * ink_smoothstep (0.42f, 0.3f, hypotf (hypotf (x - 0.5f, y - 0.45f), z - 0.5f)) +
                          0.35f * ink_smoothstep (0.25f, 0.1f, hypotf (hypotf (x - 0.35f, y - 0.6f), z - 0.4f)) +
                          0.02f * ink_random (seed, i);

      append_number (bytes,
                     type == INK_VOXEL_FLOAT32 ? bits_of (level)
                                               : (guint64) (gint64) (type == INK_VOXEL_UINT8    ? 255 * level
                                                                     : type == INK_VOXEL_INT16  ? 3000 * level - 1000
                                                                     : type == INK_VOXEL_UINT16 ? 60000 * level
                                                                                                : 1e6 * level),
                     ink_voxel_size (type), big);
    }
  return bytes;
}

static void
test_guess (void)
{
  static const InkVoxelType types[] = { INK_VOXEL_UINT8, INK_VOXEL_UINT16, INK_VOXEL_INT16, INK_VOXEL_FLOAT32,
                                        INK_VOXEL_UINT32 };

  for (guint32 seed = 0; seed < 20; seed++)
    {
      const int size[] = { 20 + ink_hash (seed, 0) % 30, 20 + ink_hash (seed, 1) % 30, 15 + ink_hash (seed, 2) % 20 };
      g_autoptr (GError)    error = NULL;
      g_autoptr (InkVolume) volume =
          read_as (put ("unknown.raw", blobs (size, types[seed % 5], seed % 2, seed)), NONE, NULL, &error);

      g_test_message ("%d x %d x %d %s", size[0], size[1], size[2], ink_voxel_choices[types[seed % 5]].nick);
      g_assert_no_error (error);
      g_assert_cmpint (volume->type, ==, types[seed % 5]);
      g_assert_cmpmem (volume->size, sizeof size, size, sizeof size);
    }
}

static void
test_unclear (void)
{
  GString *noise = g_string_new (NULL);

  for (int i = 0; i < 32 * 32 * 32; i++)
    append_number (noise, ink_hash (i, 0), 1, FALSE);
  assert_refused (put ("noise.raw", noise), NONE, "noise.raw", "size-x");
  assert_refused (put ("cut.raw", g_string_truncate (blobs ((int[]) { 40, 30, 20 }, INK_VOXEL_UINT8, FALSE, 1), 20000)),
                  NONE, "not clear", "size-x=40 size-y=30");
}

static void
test_descriptors (void)
{
  const char *raw = put ("Scan.RAW", RAMP (TRUE));

  assert_ramp (put_text ("scan.dat", "\xef\xbb\xbf\r\nobjectfilename:\tC:\\data\\scan.raw\r\n\r\nRESOLUTION: 7 5 "
                                     "4\r\nSliceThickness: 1,0 1,0 2,5\r\nFormat: ushort\r\nByteOrder: BigEndian"),
               NONE, 2.5);
  assert_ramp (raw, NONE, 2.5);
  assert_refused (put_text ("lost.dat", "RawFile: gone.raw\nResolution: 7 5 4\nFormat: UINT16\n"), NONE, "lost.dat",
                  "gone.raw");
  assert_refused (put_text ("vast.dat", "RawFile: scan.raw\nResolution: 99999 99999 99999\nFormat: UINT16\n"), NONE,
                  "vast.dat", "99999");
}

#define META "NDims = 3\r\nDimSize = 7 5 4\r\nElementSpacing = 1 1 2.5\r\nElementType = MET_SHORT\r\n"

static void
test_metaimage (void)
{
  put ("skip.raw", with_ramp (g_string_new ("12345"), 0, Z, FALSE));
  put ("packed.zraw", packed (RAMP (FALSE), G_ZLIB_COMPRESSOR_FORMAT_ZLIB));
  for (int z = 0; z < Z; z++)
    put ((const char *[]) { "s.01", "s.02", "s.03", "s.04" }[z], with_ramp (g_string_new (NULL), z, 1, FALSE));
  assert_ramp (
      put ("a.MHA",
           with_ramp (g_string_new (META "BinaryDataByteOrderMSB = True\r\nElementDataFile = LOCAL\r\n"), 0, Z, TRUE)),
      NONE, 2.5);
  assert_ramp (put_text ("b.mhd", META "HeaderSize = 5\nElementDataFile = skip.raw"), NONE, 2.5);
  assert_ramp (put_text ("c.mhd", META "HeaderSize = -1\nElementDataFile = skip.raw"), NONE, 2.5);
  assert_ramp (put_text ("d.mhd", META "CompressedData = True\nElementDataFile = packed.zraw"), NONE, 2.5);
  assert_ramp (put_text ("e.mhd", META "ElementDataFile = LIST\ns.01\ns.02\r\n\ns.03\ns.04"), NONE, 2.5);
  assert_ramp (put_text ("f.mhd", META "ElementDataFile = s.%02d 1 4 1"), NONE, 2.5);
  assert_refused (put_text ("g.mhd", META "ElementDataFile = LIST\ns.01\ns.02"), NONE, "140", "280");
}

#define NRRD "NRRD0004\r\ntype: short\r\nendian: big\r\nencoding: raw\r\n"

static void
test_nrrd (void)
{
  assert_ramp (put ("ä b.NRRD", with_ramp (g_string_new ("\xef\xbb\xbf" NRRD
                                                         "dimension: 3\r\nsizes: 7 5 4\r\nspacings: 1 1 2.5\r\n\r\n"),
                                           0, Z, TRUE)),
               NONE, 2.5);
  put ("Data.RAW", RAMP (TRUE));
  assert_ramp (
      put_text (
          "typed.nhdr",
          "NRRD0004 \n \ntype: short\nendian: big \nencoding: raw\n\ndimension: 3\nsizes: 7 5 4\ndata file: data.raw"),
      NONE, 1);
  assert_refused (put ("cut.nrrd", with_ramp (g_string_new (NRRD "dimension: 3\nsizes: 7 5 4\n\n"), 0, 2, TRUE)), NONE,
                  "cut.nrrd", "140");
  assert_refused (put_text ("lost.nhdr", NRRD "dimension: 3\nsizes: 7 5 4\ndata file: gone.raw\n"), NONE, "lost.nhdr",
                  "gone.raw");
  assert_refused (put_text ("vast.nrrd", NRRD "dimension: 3\nsizes: 9000 9000 9000\n\nxx"), NONE, "vast.nrrd", "9000");
}

static GString *
nifti_header (const char *magic, float offset, gboolean big)
{
  static const struct
  {
    int   at, size;
    float value;
  } fields[] = {
    { 0, 4, 348 }, { 40, 2, 3 }, { 42, 2, X }, { 44, 2, Y }, { 46, 2, Z },    { 48, 2, 1 },   { 70, 2, 4 },
    { 72, 2, 16 }, { 76, 0, 1 }, { 80, 0, 1 }, { 84, 0, 1 }, { 88, 0, 2.5f }, { 108, 0, -1 }, { 344 },
  };
  GString *header = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      while ((int) header->len < fields[i].at)
        g_string_append_c (header, 0);
      append_number (
          header, fields[i].size ? (guint32) fields[i].value : bits_of (fields[i].value < 0 ? offset : fields[i].value),
          fields[i].size ? fields[i].size : 4, big);
    }
  append_number (g_string_append_len (g_string_truncate (header, 344), magic, 4), 0, 4, big);
  return header;
}

static void
test_nifti (void)
{
  assert_ramp (
      put ("a.Nii.Gz", packed (with_ramp (nifti_header ("n+1", 352, TRUE), 0, Z, TRUE), G_ZLIB_COMPRESSOR_FORMAT_GZIP)),
      NONE, 2.5);
  put ("pair.hdr", nifti_header ("ni1", 0, FALSE));
  assert_ramp (put ("pair.img", RAMP (FALSE)), NONE, 2.5);
  assert_refused (put ("cut.nii", with_ramp (nifti_header ("n+1", 352, FALSE), 0, 2, FALSE)), NONE, "492", "632");
  assert_refused (put_text ("text.nii", "no header"), NONE, "text.nii", "header");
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
test_statistics (void)
{
  GString           *floats = g_string_new (NULL);
  g_autoptr (GError) error  = NULL;

  for (int i = 0; i < 8; i++)
    append_number (floats, bits_of (i % 4 ? (float) i : NAN), 4, FALSE);

  g_autoptr (InkVolume) volume =
      read_as (put ("a_2x2x2_float32.raw", floats), (InkLayout) { .order = INK_ORDER_LITTLE }, NULL, NULL);
  const InkStatistics statistics = ink_volume_measure (volume, &test_job);

  g_assert_true (statistics.least == 1 && statistics.most == 7 && statistics.mean == 4);
  g_assert_null (
      ink_scan_new (read_as (put ("b_2x2x2_uint8.raw", g_string_new_len ("\0\0\0\0\0\0\0", 8)), NONE, NULL, NULL),
                    "empty", &test_job, &error));
  test_assert_mentions (error, "empty", "nothing to draw", NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/volume/a-raw-file-is-laid-out-by-its-name-or-as-given", test_raw);
  g_test_add_func ("/volume/a-layout-is-guessed-from-the-data", test_guess);
  g_test_add_func ("/volume/an-unclear-layout-lists-candidates", test_unclear);
  g_test_add_func ("/volume/descriptors-as-people-type-them", test_descriptors);
  g_test_add_func ("/volume/metaimage", test_metaimage);
  g_test_add_func ("/volume/nrrd", test_nrrd);
  g_test_add_func ("/volume/nifti", test_nifti);
  g_test_add_func ("/volume/dicom-is-ordered-by-position-and-told-apart-by-series", test_dicom);
  g_test_add_func ("/volume/slices-stack-in-natural-order", test_stack);
  g_test_add_func ("/volume/nan-is-skipped-and-an-empty-scan-refused", test_statistics);
  return g_test_run ();
}
