#include "retouch/ink-retouch.h"

/* Levels of 255 by which a pixel may change without anyone having touched it. */
#define NOISE 2

/* Alphas, of 255. Beneath the first, an eraser leaves no trace. Up to the second, a pixel beside one twice as strong is
 * just the fringe of a line, and too faint to measure by. Above the third, alpha no longer tells of paint. */
#define FAINTEST 6
#define FRINGE 64
#define SOLID 242

/* How far a retouch is carried into pixels that cannot tell: a share of the shorter side, and at least so many pixels.
 * It must exceed half of a wide line and its wobble. More would hide new marks that are far from anything erased. */
#define REACH_SHARE 0.02
#define LEAST_REACH 16

/* Soft paint that GIMP mixed in linear light cannot quite be had by laying paint over in sRGB. The original is masked
 * beneath paint only if more than this much of it would else show through. */
#define MOST_SHOWING_THROUGH 0.15f

/* Colors closer than this are too alike to tell how much of each a mix holds. */
#define ALIKE 0.03f

#define NOWHERE (-1)

typedef struct
{
  const InkBitmap *original, *now;
  InkBitmap       *paint, *kept;
  int              width, height, reach;
} Study;

gboolean
ink_retouch_differs (const guint8 *a, const guint8 *b)
{
  gboolean differs = ABS (a[3] - b[3]) > NOISE;

  for (int c = 0; c < 3; c++)
    differs |= ABS (a[c] - b[c]) * MIN (a[3], b[3]) > NOISE * 255;
  return differs;
}

static InkRgb
color_of (const guint8 *pixel)
{
  return (InkRgb) { pixel[0] / 255.0f, pixel[1] / 255.0f, pixel[2] / 255.0f };
}

/* Gives @paint the color that makes @now, if it has @alpha and @before still shows with @weight. */
static void
solve_color (const guint8 *before, const guint8 *now, float weight, float alpha, guint8 *paint)
{
  paint[3] = ink_to_byte (alpha);
  for (int c = 0; c < 3; c++)
    paint[c] = paint[3] ? ink_to_byte ((now[c] * now[3] / 255.0f - before[c] * weight) / (255 * alpha)) : 0;
}

/* The least paint, and then the least erasing, that turn @before into @now. */
static void
solve (const guint8 *before, const guint8 *now, guint8 *paint, guint8 *kept)
{
  const float    old = before[3] / 255.0f, after = now[3] / 255.0f;
  const gboolean erased = now[3] + NOISE < before[3];
  float          weight = MIN (old, after); /* With which the original's color is still in the pixel. */

  if (before[3] < 255)
    weight = ink_min (weight, old * (1 - after) / (1 - old));
  for (int c = 0; c < 3; c++)
    if (ABS (now[c] - before[c]) * MIN (before[3], now[3]) > NOISE * 255)
      weight = ink_min (
          weight, after * (now[c] < before[c] ? (float) now[c] / before[c] : (255.0f - now[c]) / (255 - before[c])));

  const float alpha = after - weight, unmasked = old * (1 - alpha);

  solve_color (before, now, weight, alpha, paint);
  if (erased || unmasked - weight > MOST_SHOWING_THROUGH)
    *kept = ink_to_byte (weight / ink_max (unmasked, 1e-6f));
}

static int
distance_squared (int from, int to, int width)
{
  const int across = from % width - to % width, down = from / width - to / width;

  return across * across + down * down;
}

/* For each pixel the index of the nearest within reach for which @tells is set, or NOWHERE. Each pixel looks at what
 * its neighbors have found, in a sweep down and one back up. */
static int *
find_nearest (const Study *study, const guint8 *tells)
{
  static const int behind[][2] = { { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 } };
  const int        width = study->width, count = width * study->height;
  int             *nearest = g_new0 (int, count);

  for (int i = 0; i < count; i++)
    nearest[i] = tells[i] ? i : NOWHERE;
  for (int way = 1; way >= -1; way -= 2)
    for (int i = way > 0 ? 0 : count - 1; i >= 0 && i < count; i += way)
      {
        int least = nearest[i] == NOWHERE ? study->reach * study->reach + 1 : distance_squared (i, nearest[i], width);

        for (gsize k = 0; least > 0 && k < G_N_ELEMENTS (behind); k++)
          {
            const int x = i % width + way * behind[k][0], y = i / width + way * behind[k][1];
            const int found = x >= 0 && x < width && y >= 0 && y < study->height ? nearest[y * width + x] : NOWHERE;

            if (found != NOWHERE && distance_squared (i, found, width) < least)
              {
                nearest[i] = found;
                least      = distance_squared (i, found, width);
              }
          }
      }
  return nearest;
}

/* The pixel beside the one at @index, in one of nine directions; at the border, the nearest there is. */
static const guint8 *
neighbor (const InkBitmap *bitmap, int index, int direction)
{
  const int width = bitmap->rect.width;
  const int x     = CLAMP (index % width + direction % 3 - 1, 0, width - 1);
  const int y     = CLAMP (index / width + direction / 3 - 1, 0, bitmap->rect.height - 1);

  return bitmap->data + 4 * ((gsize) y * width + x);
}

static gboolean
tells_of_erasing (const Study *study, int index)
{
  const int alpha = study->original->data[4 * (gsize) index + 3];

  for (int direction = 0; alpha >= FAINTEST && alpha < FRINGE && direction < 9; direction++)
    if (neighbor (study->original, index, direction)[3] > 2 * alpha)
      return FALSE;
  return alpha >= FAINTEST && study->paint->data[4 * (gsize) index + 3] <= SOLID;
}

static void
spread_erasures (const Study *study)
{
  const int          count = study->width * study->height;
  guint8            *kept  = study->kept->data;
  g_autofree guint8 *tells = g_malloc0 (count);

  for (int i = 0; i < count; i++)
    tells[i] = tells_of_erasing (study, i);

  g_autofree int *nearest = find_nearest (study, tells);

  for (int i = 0; i < count; i++)
    if (nearest[i] != NOWHERE)
      kept[i] = MIN (kept[i], kept[nearest[i]]);
}

static gboolean
is_flat (const InkBitmap *bitmap, int index)
{
  for (int direction = 0; direction < 9; direction++)
    if (memcmp (neighbor (bitmap, index, direction), bitmap->data + 4 * (gsize) index, 4) != 0)
      return FALSE;
  return TRUE;
}

/* Whether it belongs to three by three equal pixels, if only to their rim. */
static gboolean
is_in_even_patch (const InkBitmap *bitmap, int index)
{
  for (int direction = 0; direction < 9; direction++)
    if (is_flat (bitmap, (int) ((neighbor (bitmap, index, direction) - bitmap->data) / 4)))
      return TRUE;
  return FALSE;
}

/* On solid ground, thin strong paint and thick pale paint look the same. It is taken to be like the paint beside it,
 * where the ground lets that be seen; else an even patch is taken to be opaque. */
static void
spread_paint (const Study *study)
{
  const int          count    = study->width * study->height;
  const guint8      *original = study->original->data, *now = study->now->data;
  guint8            *paint = study->paint->data;
  g_autofree guint8 *tells = g_malloc0 (count);

  for (gsize i = 0; i < (gsize) count; i++)
    tells[i] = original[4 * i + 3] <= SOLID || now[4 * i + 3] + NOISE < original[4 * i + 3];

  g_autofree int *plain = find_nearest (study, tells);

  for (gsize i = 0; i < (gsize) count; i++)
    if (! tells[i] && paint[4 * i + 3] && (plain[i] == NOWHERE || ! paint[4 * (gsize) plain[i] + 3]) &&
        is_in_even_patch (study->now, i))
      {
        memcpy (paint + 4 * i, now + 4 * i, 4);
        tells[i] = TRUE;
      }

  g_autofree int *nearest = find_nearest (study, tells);

  for (gsize i = 0; i < (gsize) count; i++)
    if (! tells[i] && nearest[i] != NOWHERE && paint[4 * (gsize) nearest[i] + 3])
      {
        const guint8 *beside = paint + 4 * (gsize) nearest[i];
        const InkRgb  ground = color_of (original + 4 * i);
        const float   alpha  = ink_rgb_distance (ground, color_of (beside)) < ALIKE
                                   ? beside[3] / 255.0f
                                   : ink_saturate (ink_rgb_along (ground, color_of (beside), color_of (now + 4 * i)));

        if (ink_to_byte (alpha) > MAX (paint[4 * i + 3], NOISE))
          solve_color (original + 4 * i, now + 4 * i, now[4 * i + 3] / 255.0f * (1 - alpha),
                       now[4 * i + 3] / 255.0f * alpha, paint + 4 * i);
      }
}

static InkRect
find_changes (const InkBitmap *original, const InkBitmap *now)
{
  const InkRect whole   = now->rect;
  InkRect       changes = { 0 };

  for (int y = whole.y; y < whole.y + whole.height; y++)
    if (memcmp (ink_bitmap_at (original, whole.x, y), ink_bitmap_at (now, whole.x, y), 4 * (gsize) whole.width) != 0)
      for (int x = whole.x; x < whole.x + whole.width; x++)
        if (ink_retouch_differs (ink_bitmap_at (original, x, y), ink_bitmap_at (now, x, y)))
          changes = ink_rect_union (changes, (InkRect) { x, y, 1, 1 });
  return changes;
}

/* The part of @found that lies in @where, over all of that rectangle; NULL if every byte would be @idle. */
static InkBitmap *
take_within (const InkBitmap *found, const InkBitmap *where, guint8 idle)
{
  g_autoptr (InkBitmap) taken = ink_bitmap_new_filled (where->rect, found->channels, idle);
  gboolean              acts  = FALSE;

  for (int y = found->rect.y; y < found->rect.y + found->rect.height; y++)
    for (int x = found->rect.x; x < found->rect.x + found->rect.width; x++)
      if (*ink_bitmap_at (where, x, y) && ink_bitmap_at (found, x, y)[found->channels - 1] != idle)
        {
          memcpy (ink_bitmap_at (taken, x, y), ink_bitmap_at (found, x, y), found->channels);
          acts = TRUE;
        }
  return acts ? g_steal_pointer (&taken) : NULL;
}

InkRetouch
ink_retouch_find (const InkBitmap *original, const InkBitmap *now, const InkBitmap *where)
{
  const InkRect changes = find_changes (original, now);

  if (changes.width == 0)
    return (InkRetouch) { NULL };

  /* A pixel within reach of a change may be nearer to one beyond it that has not changed. */
  const int     reach = MAX (LEAST_REACH, (int) (REACH_SHARE * MIN (now->rect.width, now->rect.height)));
  const InkRect near =
      ink_rect_intersect (now->rect, (InkRect) { changes.x - 2 * reach, changes.y - 2 * reach,
                                                 changes.width + 4 * reach, changes.height + 4 * reach });
  g_autoptr (InkBitmap) before = ink_bitmap_cut (original, near);
  g_autoptr (InkBitmap) after  = ink_bitmap_cut (now, near);
  g_autoptr (InkBitmap) paint  = ink_bitmap_new (near, 4);
  g_autoptr (InkBitmap) kept   = ink_bitmap_new_filled (near, 1, 255);
  const Study           study  = { before, after, paint, kept, near.width, near.height, reach };

  for (gsize i = 0; i < ink_bitmap_pixels (kept); i++)
    if (ink_retouch_differs (before->data + 4 * i, after->data + 4 * i))
      solve (before->data + 4 * i, after->data + 4 * i, paint->data + 4 * i, kept->data + i);
  if (! ink_bitmap_is_blank (paint))
    spread_paint (&study);
  spread_erasures (&study);
  return (InkRetouch) { take_within (paint, where, 0), take_within (kept, where, 255) };
}

void
ink_retouch_clear (InkRetouch *retouch)
{
  g_clear_pointer (&retouch->paint, ink_bitmap_free);
  g_clear_pointer (&retouch->kept, ink_bitmap_free);
}

void
ink_retouch_renew (InkBitmap *pixels, const InkBitmap *fresh, const InkBitmap *selected, const InkBitmap *covered)
{
  for (gsize i = 0; i < ink_bitmap_pixels (pixels); i++)
    {
      guint8       *pixel = pixels->data + 4 * i;
      const guint8 *after = fresh->data + 4 * i;

      if (selected->data[i] == 255)
        memcpy (pixel, after, 4);
      else if (selected->data[i])
        {
          const float stays = pixel[3] * (1 - (float) selected->data[i] / MAX (selected->data[i], covered->data[i]));
          const float comes = after[3] * selected->data[i] / 255.0f;

          pixel[3] = ink_to_byte ((stays + comes) / 255);
          for (int c = 0; c < 3; c++)
            pixel[c] = pixel[3] ? ink_to_byte (ink_mix (pixel[c], after[c], comes / (stays + comes)) / 255) : 0;
        }
    }
}
