#include "sources/volume/ink-stack.h"

#include "base/ink-file.h"
#include "base/ink-memory.h"
#include "sources/volume/ink-nrrd.h"
#include "sources/volume/ink-slice-names.h"
#include "sources/volume/ink-tiff.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <stb_image.h>

/* GIMP for Windows has no loader of GdkPixbuf for PGM. */
#ifdef G_OS_WIN32
#define TEEM_FORMATS "png,pgm"
#else
#define TEEM_FORMATS "png"
#endif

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
read_with_teem (const InkReading *reading, InkSubprocess *slicer, GError **error)
{
  g_autoptr (GBytes) file  = ink_file_read (reading->path, error);
  const guint32     *words = file ? g_bytes_get_region (file, sizeof *words, 0, 6) : NULL;
  gint64             width = 1, height = 1;
  int                across, down;

  if (words && memcmp (&words[3], "IHDR", 4) == 0)
    {
      width  = GUINT32_FROM_BE (words[4]);
      height = GUINT32_FROM_BE (words[5]);
    }
  else if (file && ink_file_has_extension (reading->path, "pgm") &&
           stbi_info_from_memory (g_bytes_get_data (file, NULL), (int) MIN (g_bytes_get_size (file), G_MAXINT), &across,
                                  &down, NULL))
    {
      width  = across;
      height = down;
    }
  return file && check_size (reading->name, width, height, error)
             ? ink_nrrd_read_slice (reading, slicer, width * height, error)
             : NULL;
}

static InkVolume *
read_picture (InkReading reading, const char *path, InkSubprocess *slicer, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  reading.path = path;
  reading.name = name;
  ink_reads_add_file (reading.job->reads, path);
  if (! ink_file_check (path, error))
    return NULL;
  if (ink_file_has_extension (path, TEEM_FORMATS))
    return read_with_teem (&reading, slicer, error);
  return (ink_file_has_extension (path, "tif,tiff") ? ink_tiff_read : read_with_pixbuf) (&reading, error);
}

static const char *
path_at (const GArray *stack, guint index)
{
  return g_array_index (stack, InkNamedSlice, index).path;
}

static const GArray *
find_stack_of (const GPtrArray *stacks, const char *path)
{
  g_autofree char *wanted = g_path_get_basename (path);

  for (guint i = 0; i < stacks->len; i++)
    for (guint z = 0; z < ((GArray *) stacks->pdata[i])->len; z++)
      {
        g_autofree char *name = g_path_get_basename (path_at (stacks->pdata[i], z));

        if (ink_file_same_name (name, wanted))
          return stacks->pdata[i];
      }
  return NULL;
}

/* Single pictures count only where there is nothing else, since each may have pages. */
static const GArray *
choose_stack (const InkReading *reading, const GPtrArray *stacks, GError **error)
{
  g_autoptr (GPtrArray) offered = g_ptr_array_new ();
  g_autoptr (GPtrArray) labels  = g_ptr_array_new_with_free_func (g_free);

  for (guint least = 2; least > 0 && offered->len == 0; least--)
    for (guint i = 0; i < stacks->len; i++)
      {
        const GArray    *stack = stacks->pdata[i];
        g_autofree char *first = g_filename_display_basename (path_at (stack, 0));
        g_autofree char *last  = g_filename_display_basename (path_at (stack, stack->len - 1));

        if (stack->len < least)
          continue;
        g_ptr_array_add (offered, (gpointer) stack);
        g_ptr_array_add (labels,
                         stack->len > 1 ? g_strdup_printf ("%s … %s (%u)", first, last, stack->len) : g_strdup (first));
      }
  if (offered->len == 0)
    return ink_refuse (error,
                       _ ("“%s” holds no volume: no DICOM series, no header file and no slice images. "
                          "Choose another folder, or a file."),
                       reading->name);

  const int chosen = offered->len > 1 ? ink_reading_choose (reading, labels, error) : 0;

  return chosen < 0 ? NULL : offered->pdata[chosen];
}

static char *
any_picture (const char *name)
{
  return ink_file_has_extension (name, INK_SLICE_EXTENSIONS) ? g_strdup ("") : NULL;
}

static gboolean
check_numbers (const GArray *stack, GError **error)
{
  for (guint z = 1; z < stack->len; z++)
    if (g_array_index (stack, InkNamedSlice, z).number == g_array_index (stack, InkNamedSlice, z - 1).number)
      {
        g_autofree char *one   = g_filename_display_name (path_at (stack, z - 1)),
                        *other = g_filename_display_basename (path_at (stack, z));

        return ink_fail (error, INK_ERROR_INPUT,
                         _ ("“%s” and “%s” are numbered as the same slice. Put each stack in a folder of its own."),
                         one, other);
      }
  return TRUE;
}

/* A missing number leaves a gap. */
static void
place_slices (const InkReading *reading, const GArray *stack, InkVolume *volume)
{
  const InkNamedSlice *slices = (const InkNamedSlice *) stack->data;
  const double         step   = ink_slices_step (stack);

  if (step == 0 || round ((slices[stack->len - 1].number - slices[0].number) / step) == stack->len - 1)
    return;
  volume->places = g_new (InkVec3, stack->len);
  for (guint z = 0; z < stack->len; z++)
    volume->places[z] = (InkVec3) { 0, 0, (slices[z].number - slices[0].number) / step * volume->spacing[2] };

  const double spacing = volume->spacing[2];

  ink_reading_measure_gaps (reading, volume);
  volume->spacing[2] = spacing;
}

static InkVolume *
pile_up (const InkReading *reading, const GArray *stack, const InkVolume *first, InkSubprocess *slicer, GError **error)
{
  g_autoptr (InkVolume) volume =
      ink_volume_new (reading->name, (gint64[]) { first->size[0], first->size[1], stack->len }, 1, first->type, error);
  const gsize length = ink_volume_length (first);
  guint8     *voxels = volume ? ink_alloc_large (stack->len, length) : NULL;

  if (! volume)
    return NULL;
  volume->bytes = g_bytes_new_take (voxels, stack->len * length);
  for (guint z = 0; z < stack->len; z++)
    {
      g_autoptr (InkVolume) slice = read_picture (*reading, path_at (stack, z), slicer, error);
      g_autofree char      *name  = g_filename_display_name (path_at (stack, z));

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
  memcpy (volume->spacing, first->spacing, sizeof volume->spacing);
  place_slices (reading, stack, volume);
  return g_steal_pointer (&volume);
}

InkVolume *
ink_stack_read (const InkReading *reading, GError **error)
{
  const gboolean            is_folder = g_file_test (reading->path, G_FILE_TEST_IS_DIR);
  g_autofree char          *folder    = is_folder ? g_strdup (reading->path) : g_path_get_dirname (reading->path);
  g_autofree char          *family    = is_folder ? g_strdup ("") : ink_slices_family (reading->path);
  g_autoptr (GPtrArray)     paths     = ink_file_list (folder);
  g_autoptr (InkSubprocess) slicer    = ink_nrrd_slicer_new ();

  for (guint i = paths->len; i-- > 0;)
    if (! ink_file_has_extension (paths->pdata[i], INK_SLICE_EXTENSIONS))
      g_ptr_array_remove_index (paths, i);

  g_autoptr (GPtrArray) stacks = ink_slices_sort (paths);
  const GArray *stack = is_folder ? choose_stack (reading, stacks, error) : find_stack_of (stacks, reading->path);
  g_autoptr (InkVolume) first =
      stack || ! is_folder ? read_picture (*reading, is_folder ? path_at (stack, 0) : reading->path, slicer, error)
                           : NULL;
  const gboolean has_pages = first && first->size[2] > 1;

  if (is_folder || ! has_pages)
    ink_reads_add_search (reading->job->reads, folder, is_folder ? any_picture : ink_slices_family, family);
  if (! first || has_pages || ! stack)
    return g_steal_pointer (&first);
  return check_numbers (stack, error) ? pile_up (reading, stack, first, slicer, error) : NULL;
}
