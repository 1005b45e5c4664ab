#include "sources/ink-tiff-page.h"

/* Not mapped, which would take as much room again, and crash if the file shrank. */
TIFF *
ink_tiff_open (const char *path)
{
  TIFFSetWarningHandler (NULL);
  TIFFSetErrorHandler (NULL);
  return TIFFOpen (path, "rm");
}

InkTiffPage
ink_tiff_page (TIFF *tiff)
{
  InkTiffPage page = { 0 };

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

/* One sample, or where they are mixed all of them, into pixels that lie @to_step bytes apart. A strip is read as a tile
 * that is as wide as the page. */
static gboolean
read_samples (TIFF *tiff, const InkTiffPage *page, int first, int count, guint8 *to, gsize to_step)
{
  const gboolean     tiled = TIFFIsTiled (tiff), mixed = page->planar == PLANARCONFIG_CONTIG;
  const gsize        size = page->bits / 8, step = mixed ? size * page->samples : size;
  g_autofree guint8 *tile   = g_try_malloc0 (tiled ? TIFFTileSize (tiff) : TIFFStripSize (tiff));
  uint32_t           across = page->width, down = page->height;

  if (tiled)
    TIFFGetField (tiff, TIFFTAG_TILEWIDTH, &across);
  TIFFGetField (tiff, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &down);
  for (gsize top = 0; tile && top < page->height; top += down)
    for (gsize left = 0; left < page->width; left += across)
      {
        if ((tiled ? TIFFReadTile (tiff, tile, left, top, 0, mixed ? 0 : first)
                   : TIFFReadEncodedStrip (tiff, TIFFComputeStrip (tiff, top, mixed ? 0 : first), tile, -1)) < 0)
          return FALSE;
        for (gsize y = top; y < MIN (top + down, page->height); y++)
          for (gsize x = left; x < MIN (left + across, page->width); x++)
            memcpy (to + (y * page->width + x) * to_step,
                    tile + ((y - top) * across + x - left) * step + (mixed ? first * size : 0), count * size);
      }
  return tile != NULL;
}

gboolean
ink_tiff_page_read (TIFF *tiff, const InkTiffPage *page, int first, int count, guint8 *to)
{
  const gsize size    = page->bits / 8;
  const int   at_once = page->planar == PLANARCONFIG_CONTIG ? count : 1;

  for (int i = 0; i < count; i += at_once)
    if (! read_samples (tiff, page, first + i, at_once, to + i * size, count * size))
      return FALSE;
  return TRUE;
}

static gboolean
is_thumbnail (TIFF *tiff)
{
  uint32_t kind = 0;

  return TIFFGetField (tiff, TIFFTAG_SUBFILETYPE, &kind) && kind & FILETYPE_REDUCEDIMAGE;
}

gboolean
ink_tiff_turn_page (TIFF *tiff)
{
  while (TIFFReadDirectory (tiff))
    if (! is_thumbnail (tiff))
      return TRUE;
  return FALSE;
}

gint64
ink_tiff_count_pages (TIFF *tiff)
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
