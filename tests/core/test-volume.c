/* Volumes that are one block of voxels, raw or under a header, written here by their formats' specifications. */
#include "base/ink-random.h"
#include "sources/volume/ink-field.h"
#include "support/ink-ramp.h"

#include <fcntl.h>
#include <glib/gstdio.h>

static guint32
bits_of (float value)
{
  guint32 bits;

  memcpy (&bits, &value, sizeof bits);
  return bits;
}

TEST ("a-raw-file-is-laid-out-by-its-name-or-as-given")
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

TEST ("a-layout-is-guessed-from-the-data")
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

TEST ("an-unclear-layout-lists-candidates")
{
  GString *noise = g_string_new (NULL);

  for (int i = 0; i < 32 * 32 * 32; i++)
    append_number (noise, ink_hash (i, 0), 1, FALSE);
  assert_refused (put ("noise.raw", noise), NONE, "noise.raw", "size-x");
  assert_refused (put ("cut.raw", g_string_truncate (blobs ((int[]) { 40, 30, 20 }, INK_VOXEL_UINT8, FALSE, 1), 20000)),
                  NONE, "not clear", "size-x=40 size-y=30");
}

TEST ("descriptors-as-people-type-them")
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

TEST ("metaimage")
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

TEST ("nrrd")
{
  assert_ramp (put ("ä b.NRRD", with_ramp (g_string_new ("\xef\xbb\xbf" NRRD
                                                         "dimension: 3\r\nsizes: 7 5 4\r\nspacings: 1 1 2.5\r\n\r\n"),
                                           0, Z, TRUE)),
               NONE, 2.5);
  assert_ramp (
      put ("tabs.nrrd",
           with_ramp (g_string_new (NRRD "dimension:\t3\nsizes:\t7\t5  4\t\nspacings: 1\t1\t2.5\n\n"), 0, Z, TRUE)),
      NONE, 2.5);
  put ("Data.RAW", RAMP (TRUE));
  assert_ramp (put_text ("apart.nrrd", NRRD "dimension: 3\nsizes: 7 5 4\ndata file:\tdata.raw"), NONE, 1);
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

TEST ("text-that-teem-cannot-hold-is-refused")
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

TEST ("nifti")
{
  assert_ramp (
      put ("a.Nii.Gz", packed (with_ramp (nifti_header ("n+1", 352, TRUE), 0, Z, TRUE), G_ZLIB_COMPRESSOR_FORMAT_GZIP)),
      NONE, 2.5);
  put ("pair.hdr", nifti_header ("ni1", 0, FALSE));
  assert_ramp (put ("pair.img", RAMP (FALSE)), NONE, 2.5);
  assert_refused (put ("cut.nii", with_ramp (nifti_header ("n+1", 352, FALSE), 0, 2, FALSE)), NONE, "492", "632");
  assert_refused (put_text ("text.nii", "no header"), NONE, "text.nii", "header");
}

/* Its pixdim is 1, 1 and 2.5. */
TEST ("an-sform-has-a-scale-of-its-own")
{
  GString *header = with_number (nifti_header ("n+1", 352, FALSE), 254, 2, 2);

  for (int axis = 0; axis < 3; axis++)
    with_number (header, 280 + 20 * axis, bits_of ((float[]) { -0.5f, 2, 4 }[axis]), 4);

  g_autoptr (InkVolume) volume = read_as (put ("scaled.nii", with_ramp (header, 0, Z, FALSE)), NONE, NULL, NULL);

  g_assert_cmpmem (volume->spacing, sizeof volume->spacing, ((double[]) { 0.5, 2, 4 }), sizeof volume->spacing);
  g_assert_true (volume->anatomical && volume->axes[0].x == 1 && volume->axes[1].y == -1);
}

TEST ("an-odd-nifti-header-is-read-or-refused-in-silence")
{
  GString *two = g_string_new (NULL), *six = with_number (nifti_header ("n+1", 352, FALSE), 40, 6, 2);

  const char *printed = put_text ("printed", "");
  const int   before = dup (STDERR_FILENO), file = g_open (printed, O_WRONLY, 0);

  g_assert_true (before >= 0 && file >= 0);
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

TEST ("nan-is-skipped-and-an-empty-scan-refused")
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
