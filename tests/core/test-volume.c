/* Volume files, written here by their formats' specifications, hold a known function of x, y and z. */
#include "base/ink-error.h"
#include "base/ink-random.h"
#include "support/ink-studio.h"
#include "volume/ink-field.h"
#include "volume/ink-volume-file.h"

#include <fcntl.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>
#include <sys/resource.h>
#include <tiffio.h>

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

static void
test_nrrd_text (void)
{
  g_autofree char *word  = g_strnfill (3000, '1');
  g_autofree char *field = g_strconcat (NRRD, word, ": 1\n\n", NULL);
  g_autofree char *data =
      g_strconcat ("NRRD0004\ntype: short\nencoding: text\ndimension: 3\nsizes: 7 5 4\n\n", word, NULL);

  assert_refused (put_text ("field.nrrd", field), NONE, "field.nrrd", "cannot be read");
  assert_refused (put_text ("data.nrrd", data), NONE, "data.nrrd", "cannot be read");
  assert_refused (put_text ("pattern.nhdr", NRRD "dimension: 3\nsizes: 7 5 4\ndata file: %d_%s%s%s.raw 1 4 1\n"), NONE,
                  "pattern.nhdr", "cannot be read");
  put ("My%20data/a.raw", RAMP (TRUE));
  assert_ramp (put_text ("My%20data/a.nhdr", NRRD "dimension: 3\nsizes: 7 5 4\ndata file: a.raw\n"), NONE, 1);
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

/* Overwrites a little-endian number. */
static GString *
with_number (GString *file, gsize at, guint64 bits, int size)
{
  g_autoptr (GString) number = g_string_new (NULL);

  append_number (number, bits, size, FALSE);
  return g_string_overwrite_len (file, at, number->str, size);
}

static void
test_nifti_header (void)
{
  GString *two = g_string_new (NULL), *six = with_number (nifti_header ("n+1", 352, FALSE), 40, 6, 2);

  const char *printed = put_text ("printed", "");
  const int   before = dup (STDERR_FILENO), file = g_open (printed, O_WRONLY, 0);

  assert_ramp (put ("zero.nii", with_ramp (nifti_header ("n+1", 0, FALSE), 0, Z, FALSE)), NONE, 2.5);
  g_assert_no_errno (dup2 (file, STDERR_FILENO));
  assert_refused (put ("type.nii", with_number (nifti_header ("n+1", 352, FALSE), 70, 77, 2)), NONE, "type.nii",
                  "header");
  g_assert_no_errno (dup2 (before, STDERR_FILENO));
  g_assert_cmpint (lseek (file, 0, SEEK_END), ==, 0);
  close (before);
  close (file);
  assert_refused (put ("six.nii", with_ramp (with_number (six, 52, 2, 2), 0, 2 * Z, FALSE)), NONE, "six.nii",
                  "vectors");

  append_number (two, 540, 4, FALSE);
  append_number (g_string_append_len (two, "n+2\0\r\n\x1a\n\4\0\20\0", 12), 900000, 8, FALSE);
  while (two->len < 544)
    append_number (two, 1, 8, FALSE);
  assert_refused (put ("axes.nii", two), NONE, "axes.nii", "header");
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
  g_test_add_func ("/volume/text-that-teem-cannot-hold-is-refused", test_nrrd_text);
  g_test_add_func ("/volume/an-odd-nifti-header-is-read-or-refused-in-silence", test_nifti_header);
  g_test_add_func ("/volume/dicom-may-be-cut-off-anywhere", test_dicom_cut);
  g_test_add_func ("/volume/a-cut-off-slice-is-refused", test_bad_slices);
  g_test_add_func ("/volume/tiff", test_tiff);
  g_test_add_func ("/volume/a-jpeg-tiff-gives-its-green", test_jpeg_tiff);
  g_test_add_func ("/volume/a-slice-is-refused-by-its-header", test_claims);
  g_test_add_func ("/volume/too-little-memory-is-told", test_memory);
  g_test_add_func ("/volume/nan-is-skipped-and-an-empty-scan-refused", test_statistics);
  return g_test_run ();
}
