#include "retouch/ink-bitmap.h"

#include "base/ink-limits.h"
#include "base/ink-little-endian.h"

#include <zstd.h>

#define VERSION 1
#define BAND_TYPE "(iiiiay)"

/* Zstandard's quickest ordinary level. Every drawing pays for this. */
#define COMPRESSION 1

InkBitmap *
ink_bitmap_new_take (InkRect rect, int channels, guint8 *data)
{
  return g_memdup2 (&(InkBitmap) { rect, channels, data }, sizeof (InkBitmap));
}

InkBitmap *
ink_bitmap_new (InkRect rect, int channels)
{
  return ink_bitmap_new_take (rect, channels, g_malloc0_n ((gsize) rect.width * rect.height, channels));
}

InkBitmap *
ink_bitmap_new_filled (InkRect rect, int channels, guint8 value)
{
  InkBitmap *bitmap = ink_bitmap_new (rect, channels);

  memset (bitmap->data, value, ink_bitmap_pixels (bitmap) * channels);
  return bitmap;
}

void
ink_bitmap_free (InkBitmap *bitmap)
{
  if (bitmap)
    g_free (bitmap->data);
  g_free (bitmap);
}

InkBitmap *
ink_bitmap_of_plane (const InkPlane *plane, int x, int y)
{
  const int  channels = plane->channels;
  InkBitmap *bitmap   = ink_bitmap_new ((InkRect) { x, y, plane->width, plane->height }, channels);

  for (gsize i = 0; i < ink_plane_pixels (plane) * channels; i += channels)
    if (ink_to_byte (plane->data[i + channels - 1]))
      for (int c = 0; c < channels; c++)
        bitmap->data[i + c] = ink_to_byte (plane->data[i + c]);
  return bitmap;
}

InkPlane *
ink_bitmap_to_plane (const InkBitmap *bitmap)
{
  InkPlane *plane = ink_plane_new (bitmap->rect.width, bitmap->rect.height, bitmap->channels);

  for (gsize i = 0; i < ink_bitmap_pixels (bitmap) * bitmap->channels; i++)
    plane->data[i] = bitmap->data[i] / 255.0f;
  return plane;
}

InkBitmap *
ink_bitmap_cut (const InkBitmap *bitmap, InkRect rect)
{
  const InkRect shared = ink_rect_intersect (bitmap->rect, rect);
  InkBitmap    *part   = ink_bitmap_new (rect, bitmap->channels);

  for (int y = shared.y; y < shared.y + shared.height && shared.width > 0; y++)
    memcpy (ink_bitmap_at (part, shared.x, y), ink_bitmap_at (bitmap, shared.x, y),
            (gsize) shared.width * bitmap->channels);
  return part;
}

gboolean
ink_bitmap_is_blank (const InkBitmap *bitmap)
{
  for (gsize i = 1; i <= ink_bitmap_pixels (bitmap); i++)
    if (bitmap->data[i * bitmap->channels - 1])
      return FALSE;
  return TRUE;
}

InkRect
ink_rect_union (InkRect a, InkRect b)
{
  const int x = MIN (a.x, b.x), y = MIN (a.y, b.y);

  if (a.width < 1 || b.width < 1)
    return a.width < 1 ? b : a;
  return (InkRect) { x, y, MAX (a.x + a.width, b.x + b.width) - x, MAX (a.y + a.height, b.y + b.height) - y };
}

GVariant *
ink_bitmap_pack (const InkBitmap *band)
{
  const gsize      length = ink_bitmap_pixels (band) * band->channels, room = ZSTD_compressBound (length);
  g_autofree void *packed = g_malloc (room);
  const gsize      size   = ZSTD_compress (packed, room, band->data, length, COMPRESSION);

  return g_variant_ref_sink (
      g_variant_new ("(iiii@ay)", band->rect.x, band->rect.y, band->rect.width, band->rect.height,
                     g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, packed, ZSTD_isError (size) ? 0 : size, 1)));
}

GBytes *
ink_bitmap_store (GVariant *const *bands, guint count)
{
  g_autoptr (GVariant) whole = ink_little_endian (
      g_variant_new ("(u@*)", VERSION, g_variant_new_array (G_VARIANT_TYPE (BAND_TYPE), bands, count)));

  return g_variant_get_data_as_bytes (whole);
}

GBytes *
ink_bitmap_store_whole (const InkBitmap *bitmap)
{
  g_autoptr (GVariant) band = ink_bitmap_pack (bitmap);

  return ink_bitmap_store (&band, 1);
}

/* The bands must lie one beneath the other, and hold as much as they claim. Else the rectangle is empty. */
static InkRect
measure (GVariant *bands, int channels)
{
  InkRect whole = { 0 };

  for (gsize i = 0; i < g_variant_n_children (bands); i++)
    {
      g_autoptr (GVariant) packed = NULL;
      InkRect              band;

      g_variant_get_child (bands, i, "(iiii@ay)", &band.x, &band.y, &band.width, &band.height, &packed);
      if (ZSTD_getFrameContentSize (g_variant_get_data (packed), g_variant_get_size (packed)) !=
          (guint64) band.width * band.height * channels)
        return (InkRect) { 0 };
      if (i == 0)
        whole = (InkRect) { CLAMP (band.x, -INK_MAX_SIDE, 0), CLAMP (band.y, -INK_MAX_SIDE, 0), band.width };
      if (band.x != whole.x || band.y != whole.y + whole.height || band.width != whole.width || band.height < 1 ||
          band.height > INK_MAX_SIDE - whole.height)
        return (InkRect) { 0 };
      whole.height += band.height;
    }
  return whole;
}

InkBitmap *
ink_bitmap_load (GBytes *bytes, int channels)
{
  g_autoptr (GVariant) whole =
      ink_little_endian (g_variant_new_from_bytes (G_VARIANT_TYPE ("(ua" BAND_TYPE ")"), bytes, FALSE));
  g_autoptr (GVariant) bands = NULL;
  guint32              version;

  g_variant_get (whole, "(u@*)", &version, &bands);

  const InkRect rect = measure (bands, channels);

  if (version != VERSION || ! ink_limits_check ("", rect.width, rect.height, channels, NULL))
    return NULL;

  g_autoptr (InkBitmap) bitmap = ink_bitmap_new (rect, channels);

  for (gsize i = 0; i < g_variant_n_children (bands); i++)
    {
      g_autoptr (GVariant) packed = NULL;
      int                  top, rows;

      g_variant_get_child (bands, i, "(iiii@ay)", NULL, &top, NULL, &rows, &packed);

      const gsize length = (gsize) rows * rect.width * channels;

      if (ZSTD_decompress (ink_bitmap_at (bitmap, rect.x, top), length, g_variant_get_data (packed),
                           g_variant_get_size (packed)) != length)
        return NULL;
    }
  return g_steal_pointer (&bitmap);
}
