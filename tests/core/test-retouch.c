/* Telling a retouch from the drawing beneath it, on a line that runs across a transparent layer. */
#include "base/ink-random.h"
#include "retouch/ink-align.h"
#include "retouch/ink-retouch.h"
#include "support/ink-test.h"

static const InkRect LAYER = { 0, 0, 120, 80 }, LINE = { 0, 38, 120, 4 };
static const guint8  BLACK[] = { 0, 0, 0, 255 }, CLEAR[] = { 0, 0, 0, 0 }, RED[] = { 200, 0, 0, 255 };

static InkBitmap *
fill (InkBitmap *bitmap, InkRect rect, const guint8 *color)
{
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      memcpy (ink_bitmap_at (bitmap, x, y), color, 4);
  return bitmap;
}

static InkBitmap *
new_line (void)
{
  return fill (ink_bitmap_new (LAYER, 4), LINE, BLACK);
}

static InkBitmap *
new_noise (InkRect rect, guint32 seed)
{
  InkBitmap *bitmap = ink_bitmap_new (rect, 4);

  for (gsize i = 0; i < 4 * ink_bitmap_pixels (bitmap); i++)
    bitmap->data[i] = ink_hash (seed, i);
  return bitmap;
}

static InkRetouch
find (const InkBitmap *original, const InkBitmap *now)
{
  g_autoptr (InkBitmap) all = ink_bitmap_new_filled (LAYER, 1, 255);

  return ink_retouch_find (original, now, all);
}

TEST ("rounding-is-no-retouch")
{
  g_autoptr (InkBitmap) original = new_line ();
  g_autoptr (InkBitmap) now      = fill (new_line (), LINE, (guint8[]) { 1, 0, 2, 254 });
  g_auto (InkRetouch)   retouch  = find (original, now);

  g_assert_true (! retouch.paint && ! retouch.kept);
}

TEST ("paint-comes-off-whole")
{
  const InkRect         box      = { 20, 20, 30, 40 };
  g_autoptr (InkBitmap) original = new_line ();
  g_autoptr (InkBitmap) now      = fill (new_line (), box, RED);
  g_autoptr (InkBitmap) wanted   = fill (ink_bitmap_new (LAYER, 4), box, RED);
  g_auto (InkRetouch)   retouch  = find (original, now);

  g_assert_null (retouch.kept);
  g_assert_cmpmem (retouch.paint->data, 4 * ink_bitmap_pixels (wanted), wanted->data, 4 * ink_bitmap_pixels (wanted));
}

/* A wider line is hidden along the same stretch, and no further. */
TEST ("an-erasure-covers-a-wider-line")
{
  g_autoptr (InkBitmap) original = new_line ();
  g_autoptr (InkBitmap) now      = fill (new_line (), (InkRect) { 40, 30, 30, 20 }, CLEAR);
  g_auto (InkRetouch)   retouch  = find (original, now);

  g_assert_null (retouch.paint);
  for (int x = 0; x < LAYER.width; x++)
    {
      for (int y = 30; y < 50; y++)
        g_assert_cmpint (*ink_bitmap_at (retouch.kept, x, y), ==, x >= 40 && x < 70 ? 0 : 255);
      g_assert_cmpint (*ink_bitmap_at (retouch.kept, x, 5), ==, 255);
    }
}

TEST ("a-cropped-layer-is-found-and-a-flipped-one-is-not")
{
  g_autoptr (InkBitmap) original = new_noise (LAYER, 1);
  g_autoptr (InkBitmap) cropped  = ink_bitmap_cut (original, (InkRect) { 13, 7, 90, 60 });
  g_autoptr (InkBitmap) flipped  = ink_bitmap_new (LAYER, 4);

  for (int y = 0; y < LAYER.height; y++)
    memcpy (ink_bitmap_at (flipped, 0, y), ink_bitmap_at (original, 0, LAYER.height - 1 - y), 4 * (gsize) LAYER.width);
  g_assert_false (ink_align (original, flipped, TRUE));

  cropped->rect.x = cropped->rect.y = 100;
  g_assert_true (ink_align (original, cropped, TRUE));
  g_assert_true (original->rect.x == 100 - 13 && original->rect.y == 100 - 7);
}

TEST ("a-bitmap-is-stored-whole-or-refused")
{
  g_autoptr (InkBitmap) bitmap = new_noise ((InkRect) { -3, -5, 9, 7 }, 2);
  g_autoptr (GBytes)    stored = ink_bitmap_store_whole (bitmap);
  g_autoptr (InkBitmap) loaded = ink_bitmap_load (stored, 4);

  g_assert_cmpmem (&loaded->rect, sizeof (InkRect), &bitmap->rect, sizeof (InkRect));
  g_assert_cmpmem (loaded->data, 4 * ink_bitmap_pixels (loaded), bitmap->data, 4 * ink_bitmap_pixels (bitmap));
  g_assert_null (ink_bitmap_load (stored, 1));
  for (gsize size = 0; size < g_bytes_get_size (stored); size++)
    {
      g_autoptr (GBytes) cut = g_bytes_new (g_bytes_get_data (stored, NULL), size);

      g_assert_null (ink_bitmap_load (cut, 4));
    }
}
