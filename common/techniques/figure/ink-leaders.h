/* Where callouts stand, and which of them leads to which point. */
#pragma once

#include "techniques/figure/ink-roll.h"

/* These give places as a GArray of InkVec, @pitch apart and within @room. The first lie on a ring at @distance from the
 * subject, and the second in a column on either side of it. */
GArray *ink_leaders_ring (const InkRoll *roll, InkArea room, float distance, float pitch);
GArray *ink_leaders_columns (const InkRoll *roll, InkArea room, float distance, float pitch);

/* Drops the places that lie within @margin of one of the InkArea in @taken. */
void ink_leaders_avoid (GArray *places, const GArray *taken, InkVec margin);

/* Reorders @places, of which there are at least as many as items, so that each item has that of its own index. No two
 * straight lines between them then cross. */
void ink_leaders_assign (const InkRoll *roll, GArray *places);
