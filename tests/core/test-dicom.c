/* DICOM files, written here by the standard. */
#include "support/ink-ramp.h"

#include <glib/gstdio.h>
#ifdef G_OS_UNIX
#include <sys/resource.h>
#endif

static void
append_element (GString *to, int group, int element, const char *value, int length)
{
  append_number (to, group | (guint32) element << 16, 4, FALSE);
  append_number (to, length + length % 2, 4, FALSE);
  append_number (g_string_append_len (to, value, length), 0, length % 2, FALSE);
}

/* From tags, such as 0x00280010, to their values. All these functions take over the sets and values that they get. */
typedef GTree Set;

static int
by_tag (gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
  return (a > b) - (a < b);
}

static void
free_value (gpointer value)
{
  g_string_free (value, TRUE);
}

static Set *
set_new (void)
{
  return g_tree_new_full (by_tag, NULL, NULL, free_value);
}

static Set *
with (Set *set, guint32 tag, GString *value)
{
  g_tree_insert (set, GUINT_TO_POINTER (tag), value);
  return set;
}

static Set *
without (Set *set, guint32 tag)
{
  g_tree_remove (set, GUINT_TO_POINTER (tag));
  return set;
}

static Set *G_GNUC_PRINTF (3, 4) with_text (Set *set, guint32 tag, const char *format, ...)
{
  GString *text = g_string_new (NULL);
  va_list  arguments;

  va_start (arguments, format);
  g_string_vprintf (text, format, arguments);
  va_end (arguments);
  return with (set, tag, text);
}

static Set *
with_short (Set *set, guint32 tag, int value)
{
  GString *bytes = g_string_new (NULL);

  append_number (bytes, value, 2, FALSE);
  return with (set, tag, bytes);
}

static gboolean
append_entry (gpointer tag, gpointer value, gpointer to)
{
  append_element (to, GPOINTER_TO_UINT (tag) >> 16, GPOINTER_TO_UINT (tag) & 0xffff, ((GString *) value)->str,
                  (int) ((GString *) value)->len);
  return FALSE;
}

/* Implicit VR, little-endian. */
static GString *
append_set (GString *to, Set *set)
{
  g_tree_foreach (set, append_entry, to);
  g_tree_unref (set);
  return to;
}

/* Adds @item to the sequence at @tag. */
static Set *
with_item (Set *set, guint32 tag, Set *item)
{
  g_autoptr (GString) bytes    = append_set (g_string_new (NULL), item);
  GString            *sequence = g_tree_lookup (set, GUINT_TO_POINTER (tag));

  if (! sequence)
    with (set, tag, sequence = g_string_new (NULL));
  append_element (sequence, 0xfffe, 0xe000, bytes->str, (int) bytes->len);
  return set;
}

static GString *
file_of (Set *set)
{
  static const char preamble[128], meta[] = "DICM\2\0\0\0UL\4\0\x1a\0\0\0\2\0\x10\0UI\x12\0"
                                            "1.2.840.10008.1.2";

  return append_set (g_string_append_len (g_string_new_len (preamble, sizeof preamble), meta, sizeof meta), set);
}

enum
{
  IMAGE_TYPE     = 0x00080008,
  SOP_CLASS      = 0x00080016,
  DESCRIPTION    = 0x0008103e,
  THICKNESS      = 0x00180050,
  SLICE_SPACING  = 0x00180088,
  MOSAIC_COUNT   = 0x0019100a,
  SERIES         = 0x0020000e,
  SERIES_NUMBER  = 0x00200011,
  INSTANCE       = 0x00200013,
  POSITION       = 0x00200032,
  ORIENTATION    = 0x00200037,
  PLANE_POSITION = 0x00209113,
  PLANE_AXES     = 0x00209116,
  SAMPLES        = 0x00280002,
  PHOTOMETRIC    = 0x00280004,
  FRAMES         = 0x00280008,
  ROWS           = 0x00280010,
  COLUMNS        = 0x00280011,
  PIXEL_SPACING  = 0x00280030,
  BITS           = 0x00280100,
  BITS_STORED    = 0x00280101,
  HIGH_BIT       = 0x00280102,
  SIGNED         = 0x00280103,
  PADDING        = 0x00280120,
  INTERCEPT      = 0x00281052,
  SLOPE          = 0x00281053,
  MEASURES       = 0x00289110,
  VALUE_MAPPING  = 0x00289145,
  DETECTORS      = 0x00540022,
  DOSE_OFFSETS   = 0x3004000c,
  DOSE_SCALE     = 0x3004000e,
  SHARED_GROUPS  = 0x52009229,
  FRAME_GROUPS   = 0x52009230,
  PIXELS         = 0x7fe00010,
};

#define AXIAL "1\\0\\0\\0\\1\\0"

/* The ramp's slice @z as CT. Its instance numbers run the other way. */
static Set *
slice_of (const char *series, int z, double place)
{
  Set *set = with_text (set_new (), SOP_CLASS, "1.2.840.10008.5.1.4.1.1.2");

  with_text (with_text (set, SERIES, "%s", series), INSTANCE, "%d", 9 - z);
  with_text (with_text (set, POSITION, "0\\0\\%.1f", place), ORIENTATION, AXIAL);
  with_text (with_text (set, PHOTOMETRIC, "MONOCHROME2 "), PIXEL_SPACING, "0.5\\0.25");
  with_short (with_short (with_short (set, SAMPLES, 1), ROWS, Y), COLUMNS, X);
  with_short (with_short (with_short (with_short (set, BITS, 16), BITS_STORED, 16), HIGH_BIT, 15), SIGNED, 0);
  return with (set, PIXELS, with_ramp (g_string_new (NULL), z, 1, FALSE));
}

/* All of the ramp in one file, the last slice first. */
static Set *
frames_of (const char *kind)
{
  GString *pixels = g_string_new (NULL);

  for (int z = Z; z-- > 0;)
    with_ramp (pixels, z, 1, FALSE);
  return with (
      with_text (with_text (slice_of ("1.2", 0, 0), SOP_CLASS, "1.2.840.10008.5.1.4.1.1.%s", kind), FRAMES, "%d", Z),
      PIXELS, pixels);
}

/* Writes the ramp into @folder, each slice after @change, which may be NULL. Returns one of the paths. */
static const char *
put_series (const char *folder, const char *series, void (*change) (Set *slice, int z))
{
  const char *path = NULL;

  for (int z = 0; z < Z; z++)
    {
      g_autofree char *name  = g_strdup_printf ("%s/%c", folder, "cadb"[z]);
      Set             *slice = slice_of (series, z, 2.5 * z);

      if (change)
        change (slice, z);
      path = put (name, file_of (slice));
    }
  return path;
}

/* Its slices rise toward the head, as the ramp does. */
static void
assert_upright_ramp (const char *path)
{
  guint                 warnings;
  g_autoptr (InkVolume) volume = read_as (path, NONE, &warnings, NULL);

  assert_ramp (path, NONE, 2.5);
  g_assert_cmpuint (warnings, ==, 0);
  g_assert_true (volume->anatomical);
  g_assert_true (volume->axes[0].x == 1 && volume->axes[1].y == 1 && volume->axes[2].z == 1);
  g_assert_true (volume->spacing[0] == 0.25 && volume->spacing[1] == 0.5);
}

TEST ("slices-are-ordered-by-position-and-told-apart-by-series")
{
  const char *path = put_series (".", "1.2.3", NULL);
  guint       warnings;

  put_text ("notes.txt", "not a slice");
  assert_upright_ramp (folder_of (path));

  put ("x1", file_of (slice_of ("1.2.4", 0, 0)));
  put ("x2", file_of (with_text (with_text (slice_of ("1.2.4", 1, 1), SLOPE, "2 "), INTERCEPT, "0 ")));
  assert_refused (folder_of (path), NONE, "series=2", "x1");
  assert_ramp (path, NONE, 2.5);

  g_autoptr (InkVolume) gapped = read_as (put ("x3", file_of (slice_of ("1.2.4", 2, 3))), NONE, &warnings, NULL);

  g_assert_cmpuint (warnings, ==, 1);
  g_assert_cmpfloat (ink_volume_measure (gapped, &test_job).most, ==, 2 * ramp (X - 1, Y - 1, 1));

  GString *cut = file_of (slice_of ("1.2.3", 1, 2.5));

  put ("a", g_string_truncate (cut, cut->len - 20));
  assert_refused (path, NONE, "a”", "cut off");
}

TEST ("every-slice-is-noted-as-read")
{
  g_autoptr (InkReads)  reads  = ink_reads_new ();
  const char           *path   = put_series ("scan", "1.2.3", NULL);
  g_autoptr (InkVolume) volume = ink_volume_read (path, &NONE, NULL, &(InkJob) { 1, .reads = reads }, NULL);

  g_assert_nonnull (volume);
  for (int z = 0; z < Z; z++)
    {
      g_autofree char *slice = g_build_filename (folder_of (path), (char[]) { (char) ('a' + z), 0 }, NULL);
      g_autofree char *given = g_strdup_printf ("%s/%c", folder_of (path), 'a' + z);

      g_assert_true (g_ptr_array_find_with_equal_func (reads->files, g_str_equal (given, path) ? given : slice,
                                                       g_str_equal, NULL));
    }
}

#define STORED(slice, value)                                                                                           \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    GString *pixels = g_string_new (NULL);                                                                             \
                                                                                                                       \
    for (int i = 0, x = 0, y = 0; i < X * Y; i++, x = i % X, y = i / X)                                                \
      append_number (pixels, value, 2, FALSE);                                                                         \
    with (slice, PIXELS, pixels);                                                                                      \
  }                                                                                                                    \
  G_STMT_END

static void
invert (Set *slice, int z)
{
  STORED (slice, 1000 - ramp (x, y, z));
  with_text (slice, PHOTOMETRIC, "MONOCHROME1 ");
}

static void
invert_with_units (Set *slice, int z)
{
  STORED (slice, ramp (x, y, z) + 1024);
  with_text (with_text (with_text (slice, PHOTOMETRIC, "MONOCHROME1 "), INTERCEPT, "-1024 "), SLOPE, "1 ");
}

TEST ("low-is-dense-in-monochrome1-unless-it-has-units")
{
  const char           *path   = put_series ("plain", "1.2", invert);
  g_autoptr (InkVolume) dense  = read_as (path, NONE, NULL, NULL);
  g_autoptr (InkVolume) stored = read_as (path, (InkLayout) { .as_stored = TRUE }, NULL, NULL);

  g_assert_cmpfloat_with_epsilon (voxel_at (dense, 6, 4, 3) - voxel_at (dense, 0, 0, 0),
                                  ramp (6, 4, 3) - ramp (0, 0, 0), 0.01);
  g_assert_cmpfloat (ink_volume_measure (stored, &test_job).most, ==, 1000 - ramp (0, 0, 0));
  assert_upright_ramp (put_series ("units", "1.2", invert_with_units));
}

static void
pad_below (Set *slice, int z)
{
  STORED (slice, x == X - 1 ? -2000 : ramp (x, y, z));
  with_short (with_short (slice, SIGNED, 1), PADDING, -2000);
}

static void
pad_above (Set *slice, int z)
{
  STORED (slice, x == X - 1 ? 1900 : ramp (x, y, z));
  with_short (slice, PADDING, 1900);
}

/* A value that the patient has too. */
static void
pad_within (Set *slice, int z)
{
  STORED (slice, x == X - 1 ? ramp (3, 2, 1) : ramp (x, y, z));
  with_short (slice, PADDING, ramp (3, 2, 1));
}

TEST ("padding-is-empty")
{
  void (*const paddings[]) (Set *, int) = { pad_below, pad_above, pad_within };

  for (gsize i = 0; i < G_N_ELEMENTS (paddings); i++)
    {
      g_autoptr (InkVolume) volume = read_as (put_series (".", "1.2", paddings[i]), NONE, NULL, NULL);

      g_assert_cmpfloat_with_epsilon (voxel_at (volume, X - 1, 2, 1), ramp (0, 0, 0), 0.01);
      g_assert_cmpfloat_with_epsilon (voxel_at (volume, 3, 2, 1), ramp (3, 2, 1), 0.01);
    }
}

TEST ("each-enhanced-frame-has-its-own-slope-and-place")
{
  Set *file       = without (without (without (frames_of ("2.1"), POSITION), ORIENTATION), PIXEL_SPACING),
      *shared     = set_new ();
  GString *pixels = g_string_new (NULL);

  with_item (shared, PLANE_AXES, with_text (set_new (), ORIENTATION, AXIAL));
  with_item (shared, MEASURES, with_text (with_text (set_new (), PIXEL_SPACING, "0.5\\0.25"), THICKNESS, "5 "));
  with_item (file, SHARED_GROUPS, shared);
  for (int frame = 0; frame < Z; frame++)
    {
      const int z = (int[]) { 2, 0, 3, 1 }[frame], times = 1 << frame;
      Set      *own = with_item (set_new (), PLANE_POSITION, with_text (set_new (), POSITION, "0\\0\\%.1f", 2.5 * z));

      with_item (own, VALUE_MAPPING,
                 with_text (with_text (set_new (), SLOPE, "%.3f", 1.0 / times), INTERCEPT, "%d", -frame));
      with_item (file, FRAME_GROUPS, own);
      for (int i = 0; i < X * Y; i++)
        append_number (pixels, (guint64) (ramp (i % X, i / X, z) + frame) * times, 2, FALSE);
    }
  assert_upright_ramp (put ("frames.dcm", file_of (with (file, PIXELS, pixels))));
}

TEST ("spect-and-dose-are-not-mirrored")
{
  Set *spect = with_text (without (without (frames_of ("20"), POSITION), ORIENTATION), SLICE_SPACING, "-2.5");
  Set *dose  = with_text (with_text (frames_of ("481.2"), DOSE_OFFSETS, "0\\-2.5\\-5\\-7.5"), DOSE_SCALE, "1 ");

  with_item (spect, DETECTORS, with_text (with_text (set_new (), POSITION, "0\\0\\80"), ORIENTATION, AXIAL));
  assert_upright_ramp (put ("spect/a.dcm", file_of (spect)));
  assert_upright_ramp (put ("dose/a.dcm", file_of (dose)));
}

TEST ("a-localizer-is-left-out")
{
  const char *path  = put_series (".", "1.2", NULL);
  Set        *named = with_text (slice_of ("1.2", 1, -40), IMAGE_TYPE, "ORIGINAL\\PRIMARY\\LOCALIZER");
  const char *side  = put ("0", file_of (with_text (slice_of ("1.2", 2, 5), ORIENTATION, "0\\1\\0\\0\\0\\-1")));

  assert_upright_ramp (put ("1", file_of (named)));
  assert_upright_ramp (side);
  assert_upright_ramp (path);
  assert_upright_ramp (folder_of (path));
}

static Set *
mosaic (void)
{
  Set     *file   = with_text (slice_of ("1.2", 0, 0), IMAGE_TYPE, "ORIGINAL\\PRIMARY\\M\\ND\\MOSAIC");
  GString *pixels = g_string_new (NULL);

  for (int y = 0; y < 2 * Y; y++)
    for (int x = 0; x < 2 * X; x++)
      append_number (pixels, ramp (x % X, y % Y, x / X + y / Y * 2), 2, FALSE);
  with_short (with_short (with_text (file, SLICE_SPACING, "2.5 "), ROWS, 2 * Y), COLUMNS, 2 * X);
  return with (file, PIXELS, pixels);
}

TEST ("a-mosaic-is-cut-into-slices")
{
  const char *path = put ("1.ima", file_of (with_short (mosaic (), MOSAIC_COUNT, Z)));

  assert_upright_ramp (path);
  put ("2.ima", file_of (with_text (with_short (mosaic (), MOSAIC_COUNT, Z), INSTANCE, "10")));

  g_autoptr (InkVolume) timed = read_as (path, NONE, NULL, NULL);

  g_assert_cmpint (timed->frames, ==, 2);
  assert_refused (put ("bare/1.ima", file_of (mosaic ())), NONE, "1.ima", "private tags");
}

static void
call_lung (Set *slice, G_GNUC_UNUSED int z)
{
  with_text (with_text (slice, DESCRIPTION, "Lung"), SERIES_NUMBER, "3 ");
}

static void
call_bone (Set *slice, int z)
{
  with_text (with_text (with_text (slice, DESCRIPTION, "Bone"), SERIES_NUMBER, "2 "), POSITION, "0\\0\\%d", z);
}

static int
pick_lung (const char *const *labels, G_GNUC_UNUSED gpointer data)
{
  g_assert_cmpuint (g_strv_length ((char **) labels), ==, 2);
  return strstr (labels[0], "Lung") ? 1 : 2;
}

TEST ("a-disc-offers-its-series")
{
  const char *index = put ("disc/dicomdir", file_of (with_text (set_new (), 0x00041130, "DISC")));

  put_text ("disc/autorun.inf", "");
  put_series ("disc/DICOM/PA1/ST1/SE1", "1.3", call_lung);
  assert_upright_ramp (index);
  put_series ("disc/DICOM/PA1/ST1/SE2", "1.2", call_bone);
  assert_refused (index, NONE, "series=1: Bone", "series=2: Lung");
  assert_refused (index, (InkLayout) { .series = 3 }, "series=1: Bone", "series=2: Lung");
  assert_ramp (folder_of (index), (InkLayout) { .series = 1 }, 1);
  assert_ramp (index, (InkLayout) { .ask = pick_lung }, 2.5);
  g_assert_no_errno (g_remove (index));
  assert_ramp (folder_of (index), (InkLayout) { .series = 2 }, 2.5);
}

/* A newer GDCM refuses a run-length picture that is smaller than its header. */
#define PACKED_ROWS (3 * Y)

/* Explicit VR, with the pixels in one run-length packed fragment; or, if @deflated, all of it packed. */
static GString *
packed_dicom (int z, gboolean deflated)
{
  static const struct
  {
    int element, value;
  } shorts[] = { { 2, 1 }, { 0x10, PACKED_ROWS }, { 0x11, X }, { 0x100, 8 }, { 0x101, 8 }, { 0x102, 7 }, { 0x103, 0 } };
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
  append_number (g_string_append_len (set, "\xe0\x7f\x10\0OB\0", 8), deflated ? X * PACKED_ROWS + 1 : G_MAXUINT32, 4,
                 FALSE);
  if (! deflated)
    {
      append_element (set, 0xfffe, 0xe000, "", 0);
      append_number (set, 0xe000fffe | (guint64) (64 + 1 + X * PACKED_ROWS) << 32, 8, FALSE);
      for (int i = 0; i < 16; i++)
        append_number (set, i == 0 ? 1 : i == 1 ? 64 : 0, 4, FALSE);
      g_string_append_c (set, X * PACKED_ROWS - 1);
    }
  for (int i = 0; i < X * PACKED_ROWS + deflated; i++)
    append_number (set, ramp (i % X, i / X % Y, z), 1, FALSE);
  if (deflated)
    set = packed (set, G_ZLIB_COMPRESSOR_FORMAT_RAW);
  else
    append_element (set, 0xfffe, 0xe0dd, "", 0);
  while (file->len < 128)
    g_string_append_c (file, 0);
  g_string_append_len (file, deflated ? deflate : run_length, deflated ? sizeof deflate - 1 : sizeof run_length);
  return g_string_append_len (file, set->str, set->len);
}

TEST ("a-file-may-be-cut-off-anywhere")
{
  const char *path = NULL;

  for (int deflated = 0; deflated < 2; deflated++)
    {
      for (int z = Z - 1; z >= 0; z--)
        path = put ((const char *[]) { "a.dcm", "b.dcm", "c.dcm", "d.dcm" }[z], packed_dicom (z, deflated));
      assert_tall_ramp (path, NONE, 1, PACKED_ROWS);

      g_autoptr (GString) whole = packed_dicom (0, deflated);

      for (gsize length = deflated ? whole->len - 12 : 130; length < whole->len - 8; length += deflated ? 8 : 5)
        assert_refused (put ("a.dcm", g_string_new_len (whole->str, length)), NONE, "a.dcm", "again");
    }
}

TEST ("a-mask-is-refused")
{
  assert_refused (put ("mask.dcm", file_of (with_short (slice_of ("1.2", 0, 0), BITS, 1))), NONE, "mask.dcm",
                  "one bit");
}

TEST ("too-little-memory-is-told")
{
#ifdef __SANITIZE_ADDRESS__
  g_test_skip ("The sanitizer needs all of the address space");
#elif defined(G_OS_WIN32)
  g_test_skip ("Windows has no setrlimit()");
#else
  const char   *swapped = put_text ("a_1024x1024x1024_uint16_be.raw", "");
  Set          *slice   = with_short (slice_of ("1.2", 0, 0), BITS, 32);
  const char   *vast    = put ("vast.dcm", file_of (with_short (with_short (slice, ROWS, 16000), COLUMNS, 16000)));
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
