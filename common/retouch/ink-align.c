#include "retouch/ink-align.h"

#include "base/ink-random.h"
#include "base/ink-survey.h"
#include "retouch/ink-retouch.h"

/* The share of the ink that must be in place. At the first nothing else is tried; the second will do. */
#define PLAINLY_IN_PLACE 0.95f
#define IN_PLACE 0.5f

/* By how much another placing must do better than the one that the layer has. */
#define CLEARLY_BETTER 0.15f

#define SURVEYED_PIXELS 200000

/* A shift is voted for by so many patches of the layer, each so many pixels on a side. */
#define PATCHES 200
#define PATCH 3

enum
{
  FLIP_ACROSS = 1,
  FLIP_DOWN   = 2,
  TRANSPOSE   = 4,
  TURNS       = 8
};

/* The share of the ink that is the same in both, of whichever has less. @turn says how @original is read. */
static float
agreement (const InkBitmap *original, const InkBitmap *now, int turn)
{
  const InkRect from = original->rect, shared = ink_rect_intersect (from, now->rect);
  const int     step = ink_survey_step (now->rect.width, now->rect.height, SURVEYED_PIXELS);
  int           same = 0, inked_before = 0, inked_now = 0;

  if (shared.width < 1 || shared.height < 1 || (turn & TRANSPOSE && from.width != from.height))
    return 0;
  for (int y = shared.y; y < shared.y + shared.height; y += step)
    for (int x = shared.x; x < shared.x + shared.width; x += step)
      {
        const int     column = turn & FLIP_ACROSS ? from.x + from.width - 1 - x : x - from.x;
        const int     row    = turn & FLIP_DOWN ? from.y + from.height - 1 - y : y - from.y;
        const guint8 *before = turn & TRANSPOSE ? ink_bitmap_at (original, from.x + row, from.y + column)
                                                : ink_bitmap_at (original, from.x + column, from.y + row);
        const guint8 *after  = ink_bitmap_at (now, x, y);

        inked_before += before[3] > 0;
        inked_now += after[3] > 0;
        same += before[3] > 0 && after[3] > 0 && ! ink_retouch_differs (before, after);
      }
  return inked_now == 0 ? 1 : (float) same / MAX (1, MIN (inked_before, inked_now));
}

/* Of the patch with this top left corner. 0 if it does not change in both directions, and so cannot fix a place. */
static guint32
hash_patch (const InkBitmap *bitmap, int x, int y)
{
  guint32 patch[PATCH][PATCH], hash = 0;

  for (int row = 0; row < PATCH; row++)
    memcpy (patch[row], ink_bitmap_at (bitmap, x, y + row), sizeof patch[row]);
  if (patch[1][0] == patch[1][1] || patch[0][1] == patch[1][1])
    return 0;
  for (int i = 0; i < PATCH * PATCH; i++)
    hash = ink_hash (hash, patch[i / PATCH][i % PATCH]);
  return hash;
}

/* Moves @original by the shift at which most patches of @now are found in it. Returns whether any is. */
static gboolean
shift_by_vote (InkBitmap *original, const InkBitmap *now)
{
  const InkRect          from = original->rect, to = now->rect;
  g_autoptr (GHashTable) patches = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) votes   = g_hash_table_new (NULL, NULL);
  InkRect                best    = from;
  guint                  most    = 0;

  for (guint i = 0; MIN (to.width, to.height) > PATCH && i < SURVEYED_PIXELS && g_hash_table_size (patches) < PATCHES;
       i++)
    {
      const InkRect place = { to.x + ink_hash (i, 1) % (to.width - PATCH),
                              to.y + ink_hash (i, 2) % (to.height - PATCH) };
      const guint32 hash  = hash_patch (now, place.x, place.y);

      if (hash)
        g_hash_table_insert (patches, GUINT_TO_POINTER (hash), g_memdup2 (&place, sizeof place));
    }
  for (int y = from.y; y <= from.y + from.height - PATCH; y++)
    for (int x = from.x; x <= from.x + from.width - PATCH; x++)
      {
        const guint32  hash  = hash_patch (original, x, y);
        const InkRect *place = hash ? g_hash_table_lookup (patches, GUINT_TO_POINTER (hash)) : NULL;

        if (! place)
          continue;

        gpointer    shift = GUINT_TO_POINTER (ink_hash (place->x - x, place->y - y));
        const guint count = GPOINTER_TO_UINT (g_hash_table_lookup (votes, shift)) + 1;

        g_hash_table_insert (votes, shift, GUINT_TO_POINTER (count));
        if (count > most)
          best = (InkRect) { from.x + place->x - x, from.y + place->y - y, from.width, from.height };
        most = MAX (most, count);
      }
  original->rect = best;
  return most > 0;
}

gboolean
ink_align (InkBitmap *original, const InkBitmap *now, gboolean certain)
{
  const InkRect  unmoved   = { now->rect.x, now->rect.y, original->rect.width, original->rect.height };
  const gboolean same_size = unmoved.width == now->rect.width && unmoved.height == now->rect.height;
  const gboolean fits      = unmoved.width >= now->rect.width && unmoved.height >= now->rect.height;

  original->rect = unmoved;

  const float as_it_lies = fits ? agreement (original, now, 0) : 0;
  const float to_beat    = ink_max (IN_PLACE, as_it_lies + (same_size ? CLEARLY_BETTER : 0));

  if (same_size && as_it_lies >= PLAINLY_IN_PLACE)
    return TRUE;
  for (int turn = 1; same_size && turn < TURNS; turn++)
    if (agreement (original, now, turn) >= to_beat)
      return FALSE;
  if (shift_by_vote (original, now) && agreement (original, now, 0) >= to_beat)
    return TRUE;
  original->rect = unmoved;
  return as_it_lies >= IN_PLACE || (same_size && certain);
}
