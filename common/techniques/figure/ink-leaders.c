#include "techniques/figure/ink-leaders.h"

#define RING_STEPS 2880

/* In pixels: an exchange that gains less is rounding. */
#define LEAST_GAIN 1e-9

static InkVec
held_to (InkArea room, InkVec at)
{
  return (InkVec) { ink_clamp (at.x, room.low.x, room.high.x), ink_clamp (at.y, room.low.y, room.high.y) };
}

/* Where a ray from within leaves the hull, grown by @distance, or the room. */
static InkVec
on_ring (const InkRoll *roll, InkArea room, float distance, InkVec middle, InkVec way)
{
  float reach = ink_min (((way.x > 0 ? room.high.x : room.low.x) - middle.x) / way.x,
                         ((way.y > 0 ? room.high.y : room.low.y) - middle.y) / way.y);

  for (int side = 0; side < INK_HULL_SIDES; side++)
    {
      const InkVec normal = ink_hull_way (side);

      if (ink_vec_dot (normal, way) > 0)
        reach =
            ink_min (reach, (roll->hull[side] + distance - ink_vec_dot (normal, middle)) / ink_vec_dot (normal, way));
    }
  return ink_vec_step (middle, way, reach);
}

GArray *
ink_leaders_ring (const InkRoll *roll, InkArea room, float distance, float pitch)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (InkVec));
  InkVec  middle = { 0 };

  for (guint i = 0; i < roll->items->len; i++)
    middle = ink_vec_step (middle, ink_roll_item (roll, i)->point, 1.0f / roll->items->len);
  middle = held_to (room, middle);
  for (int step = 0; step < RING_STEPS; step++)
    {
      const InkVec at    = on_ring (roll, room, distance, middle,
                                    ink_vec_turn ((InkVec) { 1, 0 }, 2 * INK_PI * (step + 0.5f) / RING_STEPS));
      gboolean     apart = TRUE;

      for (guint i = places->len; apart && i-- > 0;)
        apart = ink_vec_distance (at, g_array_index (places, InkVec, i)) >= pitch;
      if (apart)
        g_array_append_val (places, at);
    }
  return places;
}

GArray *
ink_leaders_columns (const InkRoll *roll, InkArea room, float distance, float pitch)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (InkVec));

  for (int row = 0; room.low.y + row * pitch <= room.high.y; row++)
    for (int right = 0; right < 2; right++)
      {
        const float  x  = right ? roll->hull[0] + distance : -roll->hull[INK_HULL_SIDES / 2] - distance;
        const InkVec at = held_to (room, (InkVec) { x, room.low.y + row * pitch });

        g_array_append_val (places, at);
      }
  return places;
}

void
ink_leaders_avoid (GArray *places, const GArray *taken, InkVec margin)
{
  for (guint k = 0; k < taken->len; k++)
    {
      const InkArea area = g_array_index (taken, InkArea, k);

      for (guint i = places->len; i-- > 0;)
        if (ink_area_holds ((InkArea) { ink_vec_sub (area.low, margin), ink_vec_add (area.high, margin) },
                            g_array_index (places, InkVec, i)))
          g_array_remove_index (places, i);
    }
}

/* 0 for a place that no item has. */
static double
length_of (const InkRoll *roll, guint item, InkVec place)
{
  return item < roll->items->len ? hypot ((double) ink_roll_item (roll, item)->point.x - place.x,
                                          (double) ink_roll_item (roll, item)->point.y - place.y)
                                 : 0;
}

/* Two lines that cross are shorter together with their ends exchanged. So none cross once no exchange gains. */
void
ink_leaders_assign (const InkRoll *roll, GArray *places)
{
  InkVec *at = (InkVec *) places->data;

  for (gboolean gained = TRUE; gained;)
    {
      gained = FALSE;
      for (guint i = 0; i < roll->items->len; i++)
        for (guint k = i + 1; k < places->len; k++)
          if (length_of (roll, i, at[k]) + length_of (roll, k, at[i]) <
              length_of (roll, i, at[i]) + length_of (roll, k, at[k]) - LEAST_GAIN)
            {
              const InkVec own = at[i];

              at[i]  = at[k];
              at[k]  = own;
              gained = TRUE;
            }
    }
}
