#include "features/ink-territory.h"

/* In pixels. */
#define LEAST_REACH 1.3f

/* The least step in nearness, as a share of it, by which one thing stands before another. */
#define STEP 0.003f

typedef struct
{
  const InkObjectMap *map;
  GHashTable         *areas[2]; /* Of the objects, and of the materials. */
} Work;

static guint
number_at (const InkObjectMap *map, gboolean of_material, gsize pixel)
{
  return ! of_material ? ink_object_map_id (map, pixel) : map->materials ? (guint) map->materials->data[pixel] : 0;
}

static GHashTable *
measure_areas (const InkObjectMap *map, gboolean of_materials)
{
  GHashTable *areas = g_hash_table_new (NULL, NULL);

  for (gsize from = 0, to = 1; to <= ink_plane_pixels (map->ids); to++)
    if (to == ink_plane_pixels (map->ids) || number_at (map, of_materials, to) != number_at (map, of_materials, from))
      {
        gpointer key = GUINT_TO_POINTER (number_at (map, of_materials, from));

        g_hash_table_insert (areas, key,
                             GSIZE_TO_POINTER (GPOINTER_TO_SIZE (g_hash_table_lookup (areas, key)) + to - from));
        from = to;
      }
  return areas;
}

/* Whether the line between a pixel and the next along @axis is the first one's. An ID pass and a depth pass may differ
 * by a pixel, so the depth is compared across three cracks. */
static gboolean
first_owns (const Work *work, int x, int y, int axis)
{
  const InkPlane *nearness = work->map->nearness;
  const gsize     first = (gsize) y * nearness->width + x, second = first + (axis ? nearness->width : 1);
  float           along[6];

  for (int k = 0; k < 6; k++)
    along[k] = *ink_plane_clamped (nearness, x + (axis ? 0 : k - 2), y + (axis ? k - 2 : 0));
  if (along[2] == 0 || along[3] == 0)
    return along[2] > 0;
  if (fabsf (along[1] - along[4]) >
      3 * ink_max (fabsf (along[0] - along[1]), fabsf (along[4] - along[5])) + STEP * ink_max (along[1], along[4]))
    return along[1] > along[4];

  const gboolean of_material = number_at (work->map, FALSE, first) == number_at (work->map, FALSE, second);
  const guint    own = number_at (work->map, of_material, first), other = number_at (work->map, of_material, second);
  const gsize    own_area = GPOINTER_TO_SIZE (g_hash_table_lookup (work->areas[of_material], GUINT_TO_POINTER (own)));
  const gsize other_area  = GPOINTER_TO_SIZE (g_hash_table_lookup (work->areas[of_material], GUINT_TO_POINTER (other)));

  return own_area != other_area ? own_area < other_area : own <= other;
}

enum
{
  LOST = 1,
  WON  = 2
};

static void
stamp (guint8 *claims, const InkPlane *size, InkVec at, float reach, guint8 claim)
{
  for (int y = MAX (ink_floor (at.y - reach), 0); y < MIN (at.y + reach, size->height); y++)
    for (int x = MAX (ink_floor (at.x - reach), 0); x < MIN (at.x + reach, size->width); x++)
      if (ink_vec_distance (at, (InkVec) { x + 0.5f, y + 0.5f }) <= reach)
        claims[(gsize) y * size->width + x] |= claim;
}

InkPlane *
ink_territory_find (const InkObjectMap *map, const InkPlane *chosen, float units, gboolean ring, const InkJob *job)
{
  g_autoptr (GHashTable) objects = measure_areas (map, FALSE), materials = measure_areas (map, TRUE);
  const Work             work   = { map, { objects, materials } };
  const float            reach  = ink_max (units * MIN (chosen->width, chosen->height) / 1080, LEAST_REACH);
  g_autofree guint8     *claims = g_new0 (guint8, ink_plane_pixels (chosen));
  InkPlane              *owned  = ink_plane_new (chosen->width, chosen->height, 1);

  for (int y = 0; y < chosen->height && ! ink_job_canceled (job); y++)
    for (int x = 0; x < chosen->width; x++)
      for (int axis = 0; axis < 2; axis++)
        if (*ink_plane_at (chosen, x, y) != *ink_plane_clamped (chosen, x + ! axis, y + axis))
          stamp (claims, chosen, (InkVec) { x + (axis ? 0.5f : 1), y + (axis ? 1 : 0.5f) }, reach,
                 ring || first_owns (&work, x, y, axis) == (*ink_plane_at (chosen, x, y) > 0) ? WON : LOST);

  /* What is both won and lost is kept: two drawings may overlap, but must leave no gap. */
  for (gsize i = 0; i < ink_plane_pixels (owned); i++)
    owned->data[i] = claims[i] ? claims[i] >= WON : chosen->data[i];
  return owned;
}
