#include "output/ink-encode-tiff.h"

#include "base/ink-error.h"
#include "output/ink-deliver.h"

#ifdef HAVE_TIFF

#include <gio/gio.h>
#include <tiffio.h>

#define ROWS_A_STRIP 64

static tmsize_t
put (thandle_t stream, void *bytes, tmsize_t length)
{
  return g_output_stream_write (stream, bytes, length, NULL, NULL);
}

static toff_t
seek (thandle_t stream, toff_t offset, int whence)
{
  const GSeekType from = whence == SEEK_SET ? G_SEEK_SET : whence == SEEK_CUR ? G_SEEK_CUR : G_SEEK_END;

  return g_seekable_seek (stream, (goffset) offset, from, NULL, NULL) ? (toff_t) g_seekable_tell (stream) : (toff_t) -1;
}

static int
end (thandle_t stream)
{
  return ! g_output_stream_close (stream, NULL, NULL);
}

static toff_t
size_of (thandle_t stream)
{
  return g_memory_output_stream_get_data_size (stream);
}

/* A file of one page is never read back. */
static tmsize_t
get (G_GNUC_UNUSED thandle_t stream, G_GNUC_UNUSED void *bytes, G_GNUC_UNUSED tmsize_t length)
{
  return 0;
}

static gboolean
write_page (TIFF *tiff, const InkPicture *picture)
{
  gboolean sound = TRUE;

  TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, picture->width);
  TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, picture->height);
  TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, 8);
  TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, picture->channels);
  TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
  TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField (tiff, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
  TIFFSetField (tiff, TIFFTAG_ROWSPERSTRIP, ROWS_A_STRIP);
  TIFFSetField (tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
  TIFFSetField (tiff, TIFFTAG_XRESOLUTION, picture->dpi.x);
  TIFFSetField (tiff, TIFFTAG_YRESOLUTION, picture->dpi.y);
  if (picture->channels == 4)
    TIFFSetField (tiff, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]) { EXTRASAMPLE_UNASSALPHA });
  for (int y = 0; sound && y < picture->height; y++)
    sound = TIFFWriteScanline (tiff, picture->pixels + (gsize) y * picture->width * picture->channels, y, 0) > 0;
  return sound && TIFFFlush (tiff);
}

GBytes *
ink_encode_tiff (const InkPicture *picture, const char *path, GError **error)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  TIFF                     *tiff   = TIFFClientOpen ("", "wm", stream, get, put, seek, end, size_of, NULL, NULL);
  const gboolean            sound  = tiff && write_page (tiff, picture);

  g_clear_pointer (&tiff, TIFFClose);
  if (! sound)
    ink_deliver_fail (path, _ ("its pixels cannot be packed"), error);
  return sound ? g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (stream)) : NULL;
}

#else

GBytes *
ink_encode_tiff (G_GNUC_UNUSED const InkPicture *picture, const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  ink_fail (error, INK_ERROR_INPUT, _ ("This Inkpass lacks libtiff, and so cannot write “%s”. Choose PNG."), name);
  return NULL;
}

#endif
