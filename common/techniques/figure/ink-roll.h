/* The items that a figure calls out: its parts, with like ones as one, or a scan's structures. */
#pragma once

#include "techniques/figure/ink-draftsman.h"

typedef struct
{
  guint  id; /* Of the first of its parts. */
  char  *name;
  guint  count;
  InkVec point; /* Well within a visible piece of it, and near the subject's rim. */
  guint  area;  /* Of what is seen of it, in pixels. */
} InkItem;

#define INK_HULL_SIDES 48

typedef struct
{
  GArray *items; /* InkItem, by their IDs. Only those that can be seen. */

  /* How far the subject reaches along each ink_hull_way(). */
  float hull[INK_HULL_SIDES];
} InkRoll;

/* The first points to the right, and they turn clockwise. */
static inline InkVec
ink_hull_way (int side)
{
  return ink_vec_turn ((InkVec) { 1, 0 }, 2 * INK_PI * side / INK_HULL_SIDES);
}

/* With @sideways, points lie near the left or the right. */
InkRoll ink_roll_call (const InkFrame *frame, gboolean sideways);

/* Leaves the @most items of which most is seen. */
void ink_roll_shorten (InkRoll *roll, guint most);

static inline const InkItem *
ink_roll_item (const InkRoll *roll, guint index)
{
  return &g_array_index (roll->items, InkItem, index);
}
