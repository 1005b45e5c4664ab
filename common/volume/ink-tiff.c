#include "volume/ink-tiff.h"

#ifdef HAVE_TIFF

#include "base/ink-memory.h"

#include <tiffio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TIFF, TIFFClose)

typedef struct
{
  uint32_t width, height;
  uint16_t bits, format, samples, planar;
} Page;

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

  return page->bits % 8 ? INK_VOXEL_AUTO : ink_layout_type_called (word);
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

/* ImageJ notes the distance between slices in the description, in the unit of the resolution. */
static void
read_spacing (TIFF *tiff, InkVolume *volume)
{
  const char *description = NULL;
  float       across = 0, down = 0;

  TIFFGetField (tiff, TIFFTAG_IMAGEDESCRIPTION, &description);

  const char *spacing =
      description && g_str_has_prefix (description, "ImageJ") ? strstr (description, "\nspacing=") : NULL;

  if (spacing && TIFFGetField (tiff, TIFFTAG_XRESOLUTION, &across) && TIFFGetField (tiff, TIFFTAG_YRESOLUTION, &down))
    {
      ink_volume_set_spacing (volume, 0, 1.0 / across);
      ink_volume_set_spacing (volume, 1, 1.0 / down);
    }
  if (spacing)
    ink_volume_set_spacing (volume, 2, g_ascii_strtod (strchr (spacing, '=') + 1, NULL));
}

InkVolume *
ink_tiff_read (const InkReading *reading, GError **error)
{
  TIFFSetWarningHandler (NULL);
  TIFFSetErrorHandler (NULL);

  g_autoptr (TIFF) tiff  = TIFFOpen (reading->path, "r");
  const Page       first = tiff ? page_of (tiff) : (Page) { 0 };

  if (! type_of (&first))
    return ink_refuse (error, _("“%s” is not a TIFF file with samples of 8, 16, 32 or 64 bits. Export it again."),
                                reading->name);

  g_autoptr (InkVolume) volume =
      ink_volume_new (reading->name, (gint64[]) { first.width, first.height, TIFFNumberOfDirectories (tiff) }, 1,
                      type_of (&first), error);

  if (! volume)
    return NULL;

  const gsize length = ink_volume_length (volume);
  guint8     *voxels = ink_alloc_large (length, 1);

  volume->bytes = g_bytes_new_take (voxels, length);
  read_spacing (tiff, volume);
  for (int z = 0; z < volume->size[2]; z++)
    {
      const Page page = z == 0 || TIFFReadDirectory (tiff) ? page_of (tiff) : (Page) { 0 };

      if (page.width != first.width || page.height != first.height || type_of (&page) != volume->type ||
          ! read_page (tiff, &page, voxels + length / volume->size[2] * z) ||
          (z + 1 == volume->size[2] && ! TIFFLastDirectory (tiff)))
        return ink_refuse (error,
                           _("Page %d of “%s” is cut off, or differs from the first in size or kind. Export it again."),
                             z + 1, reading->name);
    }
  return g_steal_pointer (&volume);
}

#else

InkVolume *
ink_tiff_read (const InkReading *reading, GError **error)
{
  ink_fail_without (error, reading->path, "libtiff");
  return NULL;
}

#endif
