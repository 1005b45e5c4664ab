#include "volume/ink-stack.h"

#include "base/ink-file.h"
#include "base/ink-memory.h"
#include "volume/ink-nrrd.h"
#include "volume/ink-tiff.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

/* What a loader has told so far. */
typedef struct
{
  const char *name;
  GError     *refusal;
  int         rows;
} Loading;

/* With room for the colors that it is unpacked to. */
static gboolean
check_size (const char *name, gint64 width, gint64 height, GError **error)
{
  g_autoptr (InkVolume) slice = ink_volume_new (name, (gint64[]) { width, height, 1 }, 1, INK_VOXEL_UINT32, error);

  return slice != NULL;
}

/* A size of nothing stops the loader. */
static void
hear_size (GdkPixbufLoader *loader, int width, int height, Loading *loading)
{
  if (loading->refusal || ! check_size (loading->name, width, height, &loading->refusal))
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

static void
count_rows (G_GNUC_UNUSED GdkPixbufLoader *loader, G_GNUC_UNUSED int x, G_GNUC_UNUSED int y, G_GNUC_UNUSED int width,
            int height, Loading *loading)
{
  loading->rows += height;
}

/* Whether the mark of the picture's end follows that of its last scan. */
static gboolean
jpeg_has_end (GBytes *file)
{
  gsize         size;
  const guint8 *bytes = g_bytes_get_data (file, &size);

  for (gsize i = size; i-- > 1;)
    if (bytes[i - 1] == 0xff && (bytes[i] == 0xd9 || bytes[i] == 0xda))
      return bytes[i] == 0xd9;
  return FALSE;
}

/* The loaders take a cut-off file for a whole one, and leave its last rows unwritten or make them up. */
static InkVolume *
read_with_pixbuf (const InkReading *reading, GError **error)
{
  const char                 *format  = ink_file_has_extension (reading->path, "pgm")   ? "pnm"
                                        : ink_file_has_extension (reading->path, "bmp") ? "bmp"
                                                                                        : "jpeg";
  g_autoptr (GBytes)          file    = ink_file_read (reading->path, NULL);
  g_autoptr (GdkPixbufLoader) loader  = file ? gdk_pixbuf_loader_new_with_type (format, NULL) : NULL;
  Loading                     loading = { reading->name };

  if (loader)
    g_object_connect (loader, "signal::size-prepared", hear_size, &loading, "signal::area-updated", count_rows,
                      &loading, NULL);

  const gboolean   written = loader && gdk_pixbuf_loader_write_bytes (loader, file, NULL);
  const GdkPixbuf *picture =
      loader && gdk_pixbuf_loader_close (loader, NULL) && written ? gdk_pixbuf_loader_get_pixbuf (loader) : NULL;

  if (loading.refusal)
    {
      g_propagate_error (error, loading.refusal);
      return NULL;
    }
  if (! picture || loading.rows < gdk_pixbuf_get_height (picture) ||
      (g_str_equal (format, "jpeg") && ! jpeg_has_end (file)))
    return ink_refuse (error, _ ("The picture in “%s” is cut off or damaged. Copy the file again."), reading->name);

  const int     width = gdk_pixbuf_get_width (picture), height = gdk_pixbuf_get_height (picture);
  const int     stride = gdk_pixbuf_get_rowstride (picture), channels = gdk_pixbuf_get_n_channels (picture);
  const guint8 *pixels = gdk_pixbuf_read_pixels (picture);
  InkVolume    *slice  = ink_volume_new (reading->name, (gint64[]) { width, height, 1 }, 1, INK_VOXEL_UINT8, error);

  if (! slice)
    return NULL;

  guint8 *gray = g_malloc_n (width, height);

  for (gsize i = 0; i < (gsize) width * height; i++)
    gray[i] = pixels[i / width * stride + i % width * channels + 1];
  slice->bytes = g_bytes_new_take (gray, (gsize) width * height);
  return slice;
}

/* teem would unpack a picture of any size before it tells it. */
static InkVolume *
read_png (const InkReading *reading, GError **error)
{
  g_autoptr (GBytes) file  = ink_file_read (reading->path, error);
  const guint32     *words = file ? g_bytes_get_region (file, sizeof *words, 0, 6) : NULL;

  if (! file || (words && memcmp (&words[3], "IHDR", 4) == 0 &&
                 ! check_size (reading->name, GUINT32_FROM_BE (words[4]), GUINT32_FROM_BE (words[5]), error)))
    return NULL;
  return ink_nrrd_read_slice (reading, error);
}

static InkVolume *
read_picture (const char *path, GError **error)
{
  g_autofree char *name    = g_filename_display_name (path);
  const InkReading reading = { path, name };

  if (! ink_file_check (path, error))
    return NULL;
  return (ink_file_has_extension (path, "tif,tiff") ? ink_tiff_read
          : ink_file_has_extension (path, "png")    ? read_png
                                                    : read_with_pixbuf) (&reading, error);
}

/* What the names of one stack's files have in common. */
static char *
family_of (const char *path)
{
  g_autofree char *name   = g_filename_display_basename (path);
  g_autofree char *folded = g_utf8_casefold (name, -1);
  g_auto (GStrv)   parts  = g_regex_split_simple ("\\d+", folded, 0, 0);

  return g_strjoinv ("#", parts);
}

/* Keeps the files that are named like @like. If that is NULL, there must be only one such family of several. */
static gboolean
keep_family (const InkReading *reading, GPtrArray *paths, const char *like, GError **error)
{
  g_autoptr (GHashTable) seen   = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char       *wanted = like ? family_of (like) : NULL;

  for (guint i = 0; ! like && i < paths->len; i++)
    {
      g_autofree char *family = family_of (paths->pdata[i]);

      if (! ink_file_has_extension (paths->pdata[i], INK_SLICE_EXTENSIONS) ||
          g_hash_table_add (seen, g_strdup (family)))
        continue;
      if (wanted && ! g_str_equal (wanted, family))
        return ink_fail (
            error, INK_ERROR_INPUT,
            _ ("“%s” holds more than one stack of pictures: %s and %s. Choose one by opening any of its files."),
            reading->name, wanted, family);
      g_set_str (&wanted, family);
    }
  for (guint i = paths->len; i-- > 0;)
    {
      g_autofree char *family = family_of (paths->pdata[i]);

      if (wanted ? ! g_str_equal (family, wanted) : ! ink_file_has_extension (paths->pdata[i], INK_SLICE_EXTENSIONS))
        g_ptr_array_remove_index (paths, i);
    }
  return paths->len > 0 || ink_fail (error, INK_ERROR_INPUT,
                                     _ ("“%s” holds no volume: no DICOM series, no header file and no slice images. "
                                        "Choose another folder, or a file."),
                                     reading->name);
}

static char *
any_picture (const char *name)
{
  return ink_file_has_extension (name, INK_SLICE_EXTENSIONS) ? g_strdup ("") : NULL;
}

static void
note_slices (const InkReading *reading, const char *folder, const GPtrArray *paths, gboolean is_folder)
{
  g_autofree char *family = is_folder ? g_strdup ("") : family_of (reading->path);

  ink_reads_add_search (reading->reads, folder, is_folder ? any_picture : family_of, family);
  for (guint z = 0; z < paths->len; z++)
    ink_reads_add_file (reading->reads, paths->pdata[z]);
}

InkVolume *
ink_stack_read (const InkReading *reading, GError **error)
{
  const gboolean        is_folder = g_file_test (reading->path, G_FILE_TEST_IS_DIR);
  g_autofree char      *folder    = is_folder ? g_strdup (reading->path) : g_path_get_dirname (reading->path);
  g_autoptr (GPtrArray) paths     = ink_file_list (folder);
  g_autoptr (InkVolume) first     = keep_family (reading, paths, is_folder ? NULL : reading->path, error)
                                        ? read_picture (is_folder ? paths->pdata[0] : reading->path, error)
                                        : NULL;
  const gboolean        has_pages = first && first->size[2] > 1;

  if (is_folder || ! has_pages)
    note_slices (reading, folder, paths, is_folder);
  if (! first || has_pages)
    return g_steal_pointer (&first);

  g_autoptr (InkVolume) volume =
      ink_volume_new (reading->name, (gint64[]) { first->size[0], first->size[1], paths->len }, 1, first->type, error);
  const gsize length = ink_volume_length (first);
  guint8     *voxels = volume ? ink_alloc_large (paths->len, length) : NULL;

  if (! volume)
    return NULL;
  volume->bytes = g_bytes_new_take (voxels, paths->len * length);
  for (guint z = 0; z < paths->len; z++)
    {
      g_autoptr (InkVolume) slice = read_picture (paths->pdata[z], error);
      g_autofree char      *name  = g_filename_display_name (paths->pdata[z]);

      if (! slice)
        return NULL;
      if (memcmp (slice->size, first->size, sizeof first->size) != 0 || slice->type != first->type)
        return ink_refuse (error,
                           _ ("“%s” has %d × %d pixels of %s, but the other slices have %d × %d of %s. Take it out of "
                              "the folder, or export it like them."),
                           name, slice->size[0], slice->size[1], ink_voxel_choices[slice->type].nick, first->size[0],
                           first->size[1], ink_voxel_choices[first->type].nick);
      memcpy (voxels + z * length, g_bytes_get_data (slice->bytes, NULL), length);
    }
  return g_steal_pointer (&volume);
}
