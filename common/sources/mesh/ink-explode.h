/* Takes an assembly apart. The largest part stays, and each other one slides out along its own axis, from the inside
 * outward, until it is clear of all that has gone before. */
#pragma once

#include "sources/mesh/ink-part-shapes.h"

typedef struct
{
  InkVec3  seat;   /* How far its place has moved, with the part that it sat on. */
  InkVec3  offset; /* How far it has moved itself, with that. */
  gboolean is_led; /* By its fasteners, whose trails show its way. */
} InkMove;

static inline void
ink_move_scale (InkMove *move, double factor)
{
  move->seat   = ink_vec3_scale (move->seat, factor);
  move->offset = ink_vec3_scale (move->offset, factor);
}

/* One for each of @shapes, of which those without triangles are left out. From an @amount of 1 on, no two parts
 * intersect. */
InkMove *ink_explode (const InkPartShape *shapes, guint count, double amount);
