#include "sources/volume/ink-tiff.h"

#ifdef HAVE_TIFF

#include "base/ink-file.h"
#include "base/ink-memory.h"
#include "sources/ink-tiff-page.h"
#include "sources/volume/ink-tiff-notes.h"

static InkVoxelType
type_of (const InkTiffPage *page)
{
  g_autofree char *word = g_strdup_printf ("%s%d",
                                           page->format == SAMPLEFORMAT_IEEEFP ? "float"
                                           : page->format == SAMPLEFORMAT_INT  ? "int"
                                                                               : "uint",
                                           page->bits);

  return page->bits % 8 || page->format > SAMPLEFORMAT_VOID || page->colors == PHOTOMETRIC_YCBCR
             ? INK_VOXEL_AUTO
             : ink_layout_type_called (word);
}

static InkTiffNotes
notes_of (TIFF *tiff)
{
  const char *description   = "";
  float       resolution[2] = { 0 };

  TIFFGetField (tiff, TIFFTAG_IMAGEDESCRIPTION, &description);
  TIFFGetField (tiff, TIFFTAG_XRESOLUTION, &resolution[0]);
  TIFFGetField (tiff, TIFFTAG_YRESOLUTION, &resolution[1]);
  return ink_tiff_notes_read (description, resolution);
}

static gint64
pages_of (const InkTiffNotes *notes)
{
  return notes->counts[INK_PAGES_SLICES] * notes->counts[INK_PAGES_CHANNELS] * notes->counts[INK_PAGES_TIMES];
}

/* Which slice of the volume a page is, counted through all time points; or -1 for one of another channel. */
static gint64
slice_of (const InkTiffNotes *notes, int channel, gint64 page)
{
  gint64 place[INK_PAGES_WAYS];

  for (int way = 0; way < INK_PAGES_WAYS; way++)
    place[way] = page / notes->strides[way] % notes->counts[way];
  return place[INK_PAGES_CHANNELS] == channel
             ? place[INK_PAGES_TIMES] * notes->counts[INK_PAGES_SLICES] + place[INK_PAGES_SLICES]
             : -1;
}

static gboolean
read_pages (const InkReading *reading, TIFF *tiff, const InkTiffNotes *notes, int channel, InkVolume *volume,
            GError **error)
{
  const gsize length = ink_volume_length (volume), each = length / volume->size[2] / volume->frames;
  guint8     *voxels = ink_alloc_large (length, 1);

  volume->bytes = g_bytes_new_take (voxels, length);
  for (gint64 index = 0; index < pages_of (notes); index++)
    {
      const InkTiffPage page  = index == 0 || ink_tiff_turn_page (tiff) ? ink_tiff_page (tiff) : (InkTiffPage) { 0 };
      const gint64      slice = slice_of (notes, channel, index);

      if (page.width != (uint32_t) volume->size[0] || page.height != (uint32_t) volume->size[1] ||
          type_of (&page) != volume->type ||
          (slice >= 0 && ! ink_tiff_page_read (tiff, &page, page.samples >= 3, 1, voxels + each * slice)))
        return ink_fail (error, INK_ERROR_INPUT,
                         _ ("Page %d of “%s” is cut off, or differs from the first in size or kind. Export it again."),
                         (int) index + 1, reading->name);
    }
  return TRUE;
}

/* Past 4 GB, ImageJ describes only the first page, and the others' pixels follow it. */
static gboolean
is_run (TIFF *tiff, const InkTiffPage *first)
{
  const guint64 length = (guint64) first->width * first->height * first->bits / 8;

  return TIFFLastDirectory (tiff) && first->compression == COMPRESSION_NONE && first->samples == 1 &&
         ! TIFFIsTiled (tiff) &&
         TIFFGetSizeProc (tiff) (TIFFClientdata (tiff)) >= TIFFGetStrileOffset (tiff, 0) + 2 * length;
}

/* There, channels change fastest. */
static gboolean
read_run (const InkReading *reading, TIFF *tiff, const InkTiffNotes *notes, int channel, InkVolume *volume,
          GError **error)
{
  g_autoptr (GBytes) file  = ink_file_read (reading->path, error);
  const gsize        start = TIFFGetStrileOffset (tiff, 0), channels = notes->counts[INK_PAGES_CHANNELS];
  const gsize        length = ink_volume_length (volume), each = length / volume->size[2] / volume->frames;
  const guint8      *all = file ? g_bytes_get_region (file, length, start, channels) : NULL;

  if (channels == 1)
    return file && ink_volume_take (volume, reading->name, file, (gint64) start, TIFFIsBigEndian (tiff), error);
  if (! all)
    return file && ink_fail (error, INK_ERROR_INPUT,
                             _ ("The picture in “%s” is cut off or damaged. Copy the file again."), reading->name);

  guint8            *voxels = ink_alloc_large (length, 1);
  g_autoptr (GBytes) picked = g_bytes_new_take (voxels, length);

  for (gsize slice = 0; slice < length / each; slice++)
    memcpy (voxels + slice * each, all + (slice * channels + channel) * each, each);
  return ink_volume_take (volume, reading->name, picked, 0, TIFFIsBigEndian (tiff), error);
}

static int
choose_channel (const InkReading *reading, gint64 count, GError **error)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free);

  for (int channel = 1; channel <= count; channel++)
    g_ptr_array_add (labels, g_strdup_printf (_ ("Channel %d"), channel));
  return count > 1 ? ink_reading_choose (reading, labels, error) : 0;
}

InkVolume *
ink_tiff_read (const InkReading *reading, GError **error)
{
  g_autoptr (TIFF)  tiff  = ink_tiff_open (reading->path);
  const InkTiffPage first = tiff ? ink_tiff_page (tiff) : (InkTiffPage) { 0 };

  if (! type_of (&first))
    return ink_refuse (error,
                       _ ("“%s” is not a TIFF file with gray or RGB samples of 8, 16, 32 or 64 bits. Export it again."),
                       reading->name);

  InkTiffNotes   notes = notes_of (tiff);
  const gboolean run   = notes.from_imagej && pages_of (&notes) > 1 && is_run (tiff, &first);
  const gint64   pages = run ? pages_of (&notes) : ink_tiff_count_pages (tiff);

  /* A file that was split from a stack may still carry the stack's description. OME puts other images after the first.
   */
  if (pages < pages_of (&notes) || (pages > pages_of (&notes) && (notes.from_imagej || pages_of (&notes) == 1)))
    notes = (InkTiffNotes) { .counts  = { pages, 1, 1 },
                             .strides = { 1, 1, 1 },
                             .spacing = { notes.spacing[0], notes.spacing[1], notes.spacing[2] } };
  else if (pages > pages_of (&notes))
    g_ptr_array_add (
        reading->warnings,
        g_strdup_printf (_ ("“%s” holds several images, and only the first is read. Export another by itself."),
                         reading->name));

  const int             channel = choose_channel (reading, notes.counts[INK_PAGES_CHANNELS], error);
  g_autoptr (InkVolume) volume =
      channel < 0
          ? NULL
          : ink_volume_new (reading->name, (gint64[]) { first.width, first.height, notes.counts[INK_PAGES_SLICES] },
                            notes.counts[INK_PAGES_TIMES], type_of (&first), error);

  if (! volume)
    return NULL;
  for (int axis = 0; axis < 3; axis++)
    ink_volume_set_spacing (volume, axis, notes.spacing[axis]);
  return (run ? read_run : read_pages) (reading, tiff, &notes, channel, volume, error) ? g_steal_pointer (&volume)
                                                                                       : NULL;
}

#else

InkVolume *
ink_tiff_read (const InkReading *reading, GError **error)
{
  ink_fail_without (error, reading->path, "libtiff");
  return NULL;
}

#endif
