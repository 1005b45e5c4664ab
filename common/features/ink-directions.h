/* Fields of directions for hatching. A line has no front or back, so a cell holds (cos 2θ, sin 2θ), which can be
 * blurred and interpolated. The planes have two channels and lie on the relief's grid. */
#pragma once

#include "features/ink-relief.h"

static inline InkVec
ink_direction_pack (InkVec way)
{
  return ink_vec_scale ((InkVec) { way.x * way.x - way.y * way.y, 2 * way.x * way.y },
                        1 / (ink_vec_dot (way, way) + 1e-30f));
}

/* The unit vector that lies nearer to @heading. */
static inline InkVec
ink_direction_unpack (InkVec packed, InkVec heading)
{
  const float  length = ink_vec_length (packed);
  const InkVec way =
      ink_vec_unit (packed.x > 0 ? (InkVec) { length + packed.x, packed.y } : (InkVec) { packed.y, length - packed.x });

  return ink_vec_dot (way, heading) < 0 ? ink_vec_scale (way, -1) : way;
}

/* About along @hand, and bowed by the form. Each flat face has one direction. */
InkPlane *ink_directions_of_sections (const InkRelief *relief, InkVec hand, const InkJob *job);

/* Around each form where it bends most; on balls and flats, level. */
InkPlane *ink_directions_of_curvature (const InkRelief *relief, const InkJob *job);

/* Along the lines on which the one channel of @shade stays the same; where all of it does, level. */
InkPlane *ink_directions_of_shade (const InkRelief *relief, const InkPlane *shade, const InkJob *job);

/* @angle is counterclockwise from level, in radians. */
InkPlane *ink_directions_at_angle (const InkRelief *relief, float angle);

/* @directions turned counterclockwise by @angle, on the surface or else on the page. */
InkPlane *ink_directions_turn (const InkRelief *relief, const InkPlane *directions, float angle, gboolean on_surface,
                               const InkJob *job);

/* Blurs by @sigma units, and gives each cell a length of 1 again. */
void ink_directions_smooth (const InkRelief *relief, InkPlane *directions, float sigma, const InkJob *job);
