#include "sources/passes/ink-original.h"

#include "base/ink-limits.h"
#include "base/ink-little-endian.h"

#include <zstd.h>

#define VERSION 1
#define TYPE "(uuuuay)"
#define COMPRESSION 1

/* The bits of a float that a half float has too. */
#define HALF_BITS 0xffffe000u

/* Each number is stored as its difference from the one to the left, with each of the four bytes in a run of its own. */
INK_HOT static void
spread_row (const guint32 *restrict numbers, int count, int stride, guint32 kept, guint8 *restrict bytes)
{
  for (int x = 0; x < count; x++)
    {
      const guint32 rise = (numbers[x * stride] & kept) - (x ? numbers[(x - 1) * stride] & kept : 0);

      for (int byte = 0; byte < 4; byte++)
        bytes[byte * count + x] = (guint8) (rise >> 8 * byte);
    }
}

GBytes *
ink_original_store (const InkPlane *plane, InkRole role)
{
  const int          channels = plane->channels < 3 ? 1 : 3;
  const gsize        run = 4 * (gsize) plane->width, size = run * plane->height * channels;
  g_autofree guint8 *bytes = g_malloc (size), *packed = g_malloc (ZSTD_compressBound (size));

  for (int c = 0; c < channels; c++)
    for (int y = 0; y < plane->height; y++)
      spread_row ((const guint32 *) (gconstpointer) (ink_plane_at (plane, 0, y) + c), plane->width, plane->channels,
                  role == INK_ROLE_NORMAL ? HALF_BITS : G_MAXUINT32, bytes + run * ((gsize) c * plane->height + y));

  const gsize          length = ZSTD_compress (packed, ZSTD_compressBound (size), bytes, size, COMPRESSION);
  g_autoptr (GVariant) whole  = ink_little_endian (
      g_variant_new ("(uuuu@ay)", VERSION, plane->width, plane->height, channels,
                      g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, packed, ZSTD_isError (length) ? 0 : length, 1)));

  return g_variant_get_data_as_bytes (whole);
}

static void
gather_row (const guint8 *bytes, int count, int stride, float *numbers)
{
  guint32 bits = 0;

  for (int x = 0; x < count; x++)
    {
      for (int byte = 0; byte < 4; byte++)
        bits += (guint32) bytes[byte * count + x] << 8 * byte;
      memcpy (&numbers[x * stride], &bits, sizeof bits);
    }
}

InkPlane *
ink_original_load (GBytes *stored)
{
  g_autoptr (GVariant) whole = ink_little_endian (g_variant_new_from_bytes (G_VARIANT_TYPE (TYPE), stored, FALSE));
  g_autoptr (GVariant) list  = NULL;
  guint32              version, width, height, channels;
  gsize                length;

  g_variant_get (whole, "(uuuu@ay)", &version, &width, &height, &channels, &list);

  const void *packed = g_variant_get_fixed_array (list, &length, 1);
  const gsize run = 4 * (gsize) width, size = run * height * channels;

  if (version != VERSION || (channels != 1 && channels != 3) || size == 0 ||
      ZSTD_getFrameContentSize (packed, length) != size || ! ink_limits_check ("", width, height, 8 * channels, NULL))
    return NULL;

  g_autofree guint8 *bytes = g_malloc (size);
  InkPlane          *plane =
      ZSTD_decompress (bytes, size, packed, length) == size ? ink_plane_new (width, height, channels) : NULL;

  for (int c = 0; plane && c < plane->channels; c++)
    for (int y = 0; y < plane->height; y++)
      gather_row (bytes + run * ((gsize) c * height + y), plane->width, plane->channels,
                  ink_plane_at (plane, 0, y) + c);
  return plane;
}
