#include "features/ink-anchors.h"

#include "base/ink-buckets.h"
#include "base/ink-random.h"
#include "features/ink-follow.h"
#include "features/ink-nesting.h"

/* As shares of the spacing: the room that one needs to be new, and to stay. */
#define TO_START 0.8f
#define TO_STAY 0.5f

static guint32
bits_of (float value)
{
  guint32 bits;

  value += 0; /* No negative zero. */
  memcpy (&bits, &value, sizeof bits);
  return bits;
}

/* The lattice's points that lie in one cell, or just beside it. */
static void
sow_cell (GArray *anchors, GHashTable *seen, const InkCharts *charts, int cell, const InkSowing *sowing)
{
  const InkChart *chart  = &charts->cells[cell];
  const InkVec    middle = ink_charts_place (charts, cell), du = chart->slopes[0], dv = chart->slopes[1];
  const float     spacing = sowing->spacing (middle, sowing->data), reach = 0.8f * charts->step,
              determinant = ink_vec_cross (du, dv);
  const InkVec slope      = { ink_vec_length (du), ink_vec_length (dv) };

  if (spacing <= 0 || ! (fabsf (determinant) > 0.1f * slope.x * slope.y))
    return;

  const float  pitch = 1.05f * spacing;
  const InkVec step  = { ink_nesting_step (slope.x, pitch), ink_nesting_step (slope.y, pitch) };

  for (int i = (int) ceilf ((chart->value.x - 1.5f * reach * slope.x) / step.x);
       i * step.x <= chart->value.x + 1.5f * reach * slope.x; i++)
    for (int k = (int) ceilf ((chart->value.y - 1.5f * reach * slope.y) / step.y);
         k * step.y <= chart->value.y + 1.5f * reach * slope.y; k++)
      {
        const InkVec  miss   = { i * step.x - chart->value.x, k * step.y - chart->value.y };
        const InkVec  offset = { (miss.x * dv.y - miss.y * du.y) / determinant,
                                 (miss.y * du.x - miss.x * dv.x) / determinant };
        const guint32 id     = ink_hash_cell (ink_hash_cell (sowing->seed, chart->object, chart->side),
                                              bits_of (i * step.x), bits_of (k * step.y));
        const float   fade   = ink_nesting_fade (ink_nesting_rank (i) * step.x / slope.x / pitch) *
                           ink_nesting_fade (ink_nesting_rank (k) * step.y / slope.y / pitch);

        /* UVs that repeat give the same point again, far away. */
        if (ink_max (fabsf (offset.x), fabsf (offset.y)) > reach || fade < 0.02f ||
            (g_hash_table_contains (seen, GUINT_TO_POINTER (id)) &&
             ink_vec_distance (middle, ink_charts_place (charts, GPOINTER_TO_INT (g_hash_table_lookup (
                                                                     seen, GUINT_TO_POINTER (id))))) <
                 4 * charts->step))
          continue;
        g_hash_table_insert (seen, GUINT_TO_POINTER (id), GINT_TO_POINTER (cell));
        g_array_append_val (
            anchors, ((InkAnchor) { ink_vec_step (ink_vec_add (middle, offset),
                                                  (InkVec) { ink_random_signed (id, 90), ink_random_signed (id, 91) },
                                                  0.25f * spacing),
                                    id, fade, chart->object }));
      }
}

static void
carry_on (GArray *anchors, InkBuckets *taken, const InkScene *scene, const InkSowing *sowing)
{
  const GArray *before = scene->shot->before[sowing->purpose];

  for (guint i = 0; before && i < before->len; i++)
    {
      InkAnchor   anchor  = g_array_index (before, InkAnchor, i);
      const float spacing = ink_follow (scene, &anchor) ? sowing->spacing (anchor.at, sowing->data) : -1;

      anchor.leaving |= spacing <= 0 || ink_buckets_nearest (taken, anchor.at, TO_STAY * spacing) >= 0;
      anchor.fade = ink_min (anchor.fade + (anchor.leaving ? -INK_FADE_STEP : INK_FADE_STEP), 1);
      if (spacing >= 0 && anchor.fade > 0)
        g_array_append_val (anchors, anchor);
      if (! anchor.leaving)
        ink_buckets_add (taken, anchor.at);
    }
}

static void
fill_gaps (GArray *anchors, InkBuckets *taken, const InkScene *scene, const InkSowing *sowing)
{
  const float cell = sowing->least;

  for (int round = 0; round < 5; round++)
    for (int row = 0; row * cell < scene->height; row++)
      for (int column = 0; column * cell < scene->width; column++)
        {
          const guint32 id      = ink_hash_cell (sowing->seed + round, column, row);
          InkAnchor     anchor  = { { (column + ink_random (id, 90)) * cell, (row + ink_random (id, 91)) * cell },
                                    id,
                               scene->shot->before[sowing->purpose] ? INK_FADE_STEP : 1 };
          const float   spacing = sowing->spacing (anchor.at, sowing->data);

          if (spacing <= 0 || anchor.at.x >= scene->width || anchor.at.y >= scene->height ||
              ink_random (id, 92) > ink_square (2 * cell / spacing) ||
              ink_buckets_nearest (taken, anchor.at, TO_START * spacing) >= 0)
            continue;
          ink_follow_note (scene, &anchor);
          ink_buckets_add (taken, anchor.at);
          g_array_append_val (anchors, anchor);
        }
}

GArray *
ink_anchors_sow (const InkScene *scene, const InkCharts *charts, const InkSowing *sowing)
{
  GArray *anchors = g_array_new (FALSE, FALSE, sizeof (InkAnchor));

  if (charts)
    {
      g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

      for (int cell = 0; cell < charts->width * charts->height; cell++)
        sow_cell (anchors, seen, charts, cell, sowing);
      return anchors;
    }

  g_autoptr (InkBuckets) taken = ink_buckets_new (scene->width, scene->height, 2 * sowing->least);

  carry_on (anchors, taken, scene, sowing);
  fill_gaps (anchors, taken, scene, sowing);
  ink_shot_keep (scene->shot, sowing->purpose, g_array_ref (anchors));
  return anchors;
}
