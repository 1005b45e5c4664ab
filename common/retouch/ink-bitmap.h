/* A layer's pixels as bytes, and where they lie: four channels of sRGB with straight alpha, or one for a share. */
#pragma once

#include "base/ink-plane.h"

typedef struct
{
  InkRect rect;
  int     channels;
  guint8 *data;
} InkBitmap;

/* Filled with zeros; or taking over @data. The size must have passed ink_limits_check(). */
InkBitmap *ink_bitmap_new (InkRect rect, int channels);
InkBitmap *ink_bitmap_new_take (InkRect rect, int channels, guint8 *data);
InkBitmap *ink_bitmap_new_filled (InkRect rect, int channels, guint8 value);
void       ink_bitmap_free (InkBitmap *bitmap);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkBitmap, ink_bitmap_free)

static inline gsize
ink_bitmap_pixels (const InkBitmap *bitmap)
{
  return (gsize) bitmap->rect.width * bitmap->rect.height;
}

/* @x and @y are in the same space as its rectangle. */
static inline guint8 *
ink_bitmap_at (const InkBitmap *bitmap, int x, int y)
{
  return bitmap->data + ((gsize) (y - bitmap->rect.y) * bitmap->rect.width + x - bitmap->rect.x) * bitmap->channels;
}

/* Between values of 0..1 and bytes. A transparent pixel's color is dropped. */
InkBitmap *ink_bitmap_of_plane (const InkPlane *plane, int x, int y);
InkPlane  *ink_bitmap_to_plane (const InkBitmap *bitmap);

/* A copy of the part in @rect, with zeros where @bitmap does not reach. */
InkBitmap *ink_bitmap_cut (const InkBitmap *bitmap, InkRect rect);

/* Whether no pixel has any alpha, or any share. */
gboolean ink_bitmap_is_blank (const InkBitmap *bitmap);

/* The least rectangle that holds both. An empty one counts for nothing. */
InkRect ink_rect_union (InkRect a, InkRect b);

/* Bitmaps are stored compressed, in bands that any thread may pack: ink_bitmap_store() takes an array of those.
 * Loading gives NULL for bytes that are damaged, too large or of a newer version. See docs/formats.md. */
GVariant  *ink_bitmap_pack (const InkBitmap *band);
GBytes    *ink_bitmap_store (GVariant *const *bands, guint count);
GBytes    *ink_bitmap_store_whole (const InkBitmap *bitmap);
InkBitmap *ink_bitmap_load (GBytes *bytes, int channels);
