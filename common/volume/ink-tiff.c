#include "volume/ink-tiff.h"

#ifdef HAVE_TIFF

#include "base/ink-file.h"
#include "base/ink-memory.h"

#include <tiffio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TIFF, TIFFClose)

typedef struct
{
  uint32_t width, height;
  uint16_t bits, format, samples, planar, compression, colors;
} Page;

/* Also has libtiff turn the luma and chroma of a JPEG page into RGB. */
static Page
page_of (TIFF *tiff)
{
  Page page = { 0 };

  TIFFGetField (tiff, TIFFTAG_IMAGEWIDTH, &page.width);
  TIFFGetField (tiff, TIFFTAG_IMAGELENGTH, &page.height);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_BITSPERSAMPLE, &page.bits);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_SAMPLEFORMAT, &page.format);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_SAMPLESPERPIXEL, &page.samples);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_PLANARCONFIG, &page.planar);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_COMPRESSION, &page.compression);
  TIFFGetField (tiff, TIFFTAG_PHOTOMETRIC, &page.colors);
  if (page.colors == PHOTOMETRIC_YCBCR && page.compression == COMPRESSION_JPEG && page.planar == PLANARCONFIG_CONTIG &&
      TIFFSetField (tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB))
    page.colors = PHOTOMETRIC_RGB;
  return page;
}

static InkVoxelType
type_of (const Page *page)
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

/* A strip is read as a tile that is as wide as the page. */
static gboolean
read_page (TIFF *tiff, const Page *page, guint8 *to)
{
  const gboolean     tiled = TIFFIsTiled (tiff), mixed = page->planar == PLANARCONFIG_CONTIG;
  const gsize        size = page->bits / 8, step = mixed ? size * page->samples : size, sample = page->samples >= 3;
  g_autofree guint8 *tile   = g_try_malloc0 (tiled ? TIFFTileSize (tiff) : TIFFStripSize (tiff));
  uint32_t           across = page->width, down = page->height;

  if (tiled)
    TIFFGetField (tiff, TIFFTAG_TILEWIDTH, &across);
  TIFFGetField (tiff, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &down);
  for (gsize top = 0; tile && top < page->height; top += down)
    for (gsize left = 0; left < page->width; left += across)
      {
        if ((tiled ? TIFFReadTile (tiff, tile, left, top, 0, mixed ? 0 : sample)
                   : TIFFReadEncodedStrip (tiff, TIFFComputeStrip (tiff, top, mixed ? 0 : sample), tile, -1)) < 0)
          return FALSE;
        for (gsize y = top; y < MIN (top + down, page->height); y++)
          for (gsize x = left; x < MIN (left + across, page->width); x++)
            memcpy (to + (y * page->width + x) * size,
                    tile + ((y - top) * across + x - left) * step + mixed * sample * size, size);
      }
  return tile != NULL;
}

/* The number that ImageJ has noted in the description after @key, or 0. */
static double
imagej_number (TIFF *tiff, const char *key)
{
  const char *description = NULL;

  TIFFGetField (tiff, TIFFTAG_IMAGEDESCRIPTION, &description);

  const char  *found  = description && g_str_has_prefix (description, "ImageJ") ? strstr (description, key) : NULL;
  const double number = found ? fabs (g_ascii_strtod (found + strlen (key), NULL)) : 0;

  return number < G_MAXINT ? number : 0;
}

/* ImageJ's distance between slices is in the unit of the resolution. */
static void
read_spacing (TIFF *tiff, InkVolume *volume)
{
  const double spacing = imagej_number (tiff, "\nspacing=");
  float        across = 0, down = 0;

  if (spacing > 0 && TIFFGetField (tiff, TIFFTAG_XRESOLUTION, &across) &&
      TIFFGetField (tiff, TIFFTAG_YRESOLUTION, &down))
    {
      ink_volume_set_spacing (volume, 0, 1.0 / across);
      ink_volume_set_spacing (volume, 1, 1.0 / down);
    }
  ink_volume_set_spacing (volume, 2, spacing);
}

static gboolean
is_thumbnail (TIFF *tiff)
{
  uint32_t kind = 0;

  return TIFFGetField (tiff, TIFFTAG_SUBFILETYPE, &kind) && kind & FILETYPE_REDUCEDIMAGE;
}

static gboolean
turn_page (TIFF *tiff)
{
  while (TIFFReadDirectory (tiff))
    if (! is_thumbnail (tiff))
      return TRUE;
  return FALSE;
}

/* Counts one more if the chain of pages breaks off, so that reading fails there. */
static gint64
count_pages (TIFF *tiff)
{
  gint64 count = 1;

  while (! TIFFLastDirectory (tiff))
    {
      const gboolean readable = TIFFReadDirectory (tiff);

      count += ! readable || ! is_thumbnail (tiff);
      if (! readable)
        break;
    }
  TIFFSetDirectory (tiff, 0);
  return count;
}

static gboolean
read_pages (const InkReading *reading, TIFF *tiff, InkVolume *volume, GError **error)
{
  const gsize length = ink_volume_length (volume), pages = (gsize) volume->size[2] * volume->frames;
  guint8     *voxels = ink_alloc_large (length, 1);

  volume->bytes = g_bytes_new_take (voxels, length);
  for (gsize z = 0; z < pages; z++)
    {
      const Page page = z == 0 || turn_page (tiff) ? page_of (tiff) : (Page) { 0 };

      if (page.width != (uint32_t) volume->size[0] || page.height != (uint32_t) volume->size[1] ||
          type_of (&page) != volume->type || ! read_page (tiff, &page, voxels + length / pages * z))
        return ink_fail (error, INK_ERROR_INPUT,
                         _ ("Page %d of “%s” is cut off, or differs from the first in size or kind. Export it again."),
                         (int) z + 1, reading->name);
    }
  return TRUE;
}

/* Past 4 GB, ImageJ describes only the first page, and the others' pixels follow it. */
static gboolean
is_run (TIFF *tiff, const Page *first)
{
  const guint64 length = (guint64) first->width * first->height * first->bits / 8;

  return TIFFLastDirectory (tiff) && first->compression == COMPRESSION_NONE && first->samples == 1 &&
         ! TIFFIsTiled (tiff) &&
         TIFFGetSizeProc (tiff) (TIFFClientdata (tiff)) >= TIFFGetStrileOffset (tiff, 0) + 2 * length;
}

static gboolean
read_run (const InkReading *reading, TIFF *tiff, InkVolume *volume, GError **error)
{
  g_autoptr (GBytes) bytes = ink_file_read (reading->path, error);

  return bytes && ink_volume_take (volume, reading->name, bytes, (gint64) TIFFGetStrileOffset (tiff, 0),
                                   TIFFIsBigEndian (tiff), error);
}

InkVolume *
ink_tiff_read (const InkReading *reading, GError **error)
{
  TIFFSetWarningHandler (NULL);
  TIFFSetErrorHandler (NULL);

  /* Not mapped, which would take as much room again, and crash if the file shrank. */
  g_autoptr (TIFF) tiff  = TIFFOpen (reading->path, "rm");
  const Page       first = tiff ? page_of (tiff) : (Page) { 0 };

  if (! type_of (&first))
    return ink_refuse (error,
                       _ ("“%s” is not a TIFF file with gray or RGB samples of 8, 16, 32 or 64 bits. Export it again."),
                       reading->name);

  /* A page that was split from a stack may still carry the stack's description. */
  const gint64 images = (gint64) imagej_number (tiff, "\nimages="), slices = (gint64) imagej_number (tiff, "\nslices=");
  const gint64 pages  = images > 1 && is_run (tiff, &first) ? images : count_pages (tiff);
  const gint64 frames = pages == images && slices > 1 && pages % slices == 0 ? pages / slices : 1;

  if (pages == images && imagej_number (tiff, "\nchannels=") > 1)
    return ink_refuse (error, _ ("“%s” holds several channels. Split them, and save one."), reading->name);

  g_autoptr (InkVolume) volume = ink_volume_new (
      reading->name, (gint64[]) { first.width, first.height, pages / frames }, frames, type_of (&first), error);

  if (! volume)
    return NULL;
  read_spacing (tiff, volume);
  return (pages > 1 && TIFFLastDirectory (tiff) ? read_run : read_pages) (reading, tiff, volume, error)
             ? g_steal_pointer (&volume)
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
