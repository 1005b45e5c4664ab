#include "sources/passes/ink-decoded.h"

#include "base/ink-limits.h"
#include "sources/ink-tiff-page.h"

#include <half.h>

static int
count_colors (const InkTiffPage *page)
{
  return page->colors == PHOTOMETRIC_RGB ? 3 : page->colors == PHOTOMETRIC_MINISBLACK;
}

static gboolean
is_usual (const InkTiffPage *page)
{
  const int extra = page->samples - count_colors (page);

  return count_colors (page) && (extra == 0 || extra == 1) &&
         (page->format == SAMPLEFORMAT_IEEEFP || page->format == SAMPLEFORMAT_UINT) &&
         (page->bits == 32 || page->bits == 16 || (page->bits == 8 && page->format == SAMPLEFORMAT_UINT));
}

gboolean
ink_decode_knows_tiff (const char *path)
{
  g_autoptr (TIFF)  tiff   = ink_tiff_open (path);
  const InkTiffPage page   = tiff ? ink_tiff_page (tiff) : (InkTiffPage) { 0 };
  uint16_t          corner = ORIENTATION_TOPLEFT;

  /* What libtiff cannot open is damaged for every reader. */
  if (! tiff)
    return TRUE;
  TIFFGetField (tiff, TIFFTAG_ORIENTATION, &corner);
  return is_usual (&page) && corner == ORIENTATION_TOPLEFT && ink_tiff_count_pages (tiff) == 1;
}

static float
value_at (const InkTiffPage *page, gconstpointer samples, gsize index)
{
  if (page->format == SAMPLEFORMAT_IEEEFP)
    return page->bits == 16 ? imath_half_to_float (((const guint16 *) samples)[index])
                            : ((const float *) samples)[index];
  return page->bits == 8    ? ((const guint8 *) samples)[index] / 255.0f
         : page->bits == 16 ? ((const guint16 *) samples)[index] / 65535.0f
                            : (float) (((const guint32 *) samples)[index] / (double) G_MAXUINT32);
}

static void
straighten (TIFF *tiff, InkPlane *plane)
{
  const int last  = plane->channels - 1;
  uint16_t  count = 0, *extras;

  if (! TIFFGetField (tiff, TIFFTAG_EXTRASAMPLES, &count, &extras) || count != 1 || *extras != EXTRASAMPLE_ASSOCALPHA)
    return;
  for (float *pixel = plane->data; pixel < ink_plane_at (plane, 0, plane->height); pixel += plane->channels)
    for (int c = 0; c < last && pixel[last] > 0; c++)
      pixel[c] /= pixel[last];
}

gboolean
ink_decode_tiff (const char *path, const char *name, InkDecoded *picture, GError **error)
{
  g_autoptr (TIFF)  tiff = ink_tiff_open (path);
  const InkTiffPage page = tiff ? ink_tiff_page (tiff) : (InkTiffPage) { 0 };
  uint32_t          length;
  void             *profile;

  if (! is_usual (&page) || ! ink_limits_check (name, page.width, page.height, INK_DECODED_BYTES, error))
    return FALSE;

  const gsize      count   = (gsize) page.width * page.height * page.samples;
  g_autofree void *samples = g_malloc0_n (count, page.bits / 8);

  if (! ink_tiff_page_read (tiff, &page, 0, page.samples, samples))
    return FALSE;
  *picture =
      (InkDecoded) { ink_plane_new ((int) page.width, (int) page.height, page.samples),
                     TIFFGetField (tiff, TIFFTAG_ICCPROFILE, &length, &profile) ? g_bytes_new (profile, length) : NULL,
                     page.format == SAMPLEFORMAT_IEEEFP };
  for (gsize i = 0; i < count; i++)
    picture->plane->data[i] = value_at (&page, samples, i);
  straighten (tiff, picture->plane);
  return TRUE;
}
