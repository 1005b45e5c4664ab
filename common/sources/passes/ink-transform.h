/* How a pass has been turned, flipped, scaled and cropped since it was opened. */
#pragma once

#include "base/ink-plane.h"

/* Takes a place in the original to that in the pass as it is: it is turned, stretched, and then shifted. */
typedef struct
{
  InkVec   size;              /* Of the original. */
  gboolean swaps, mirrors[2]; /* x and y change places, and then either runs the other way. */
  InkVec   stretch, shift;
} InkTransform;

static inline InkTransform
ink_transform_none (const InkPlane *plane)
{
  return (InkTransform) { { plane->width, plane->height }, .stretch = { 1, 1 } };
}

static inline gboolean
ink_transform_turns (const InkTransform *transform)
{
  return transform->swaps || transform->mirrors[0] || transform->mirrors[1];
}

/* Only turns it. */
static inline InkVec
ink_transform_way (const InkTransform *transform, InkVec way)
{
  const InkVec swapped = transform->swaps ? (InkVec) { way.y, way.x } : way;

  return (InkVec) { transform->mirrors[0] ? -swapped.x : swapped.x, transform->mirrors[1] ? -swapped.y : swapped.y };
}

InkVec ink_transform_place (const InkTransform *transform, InkVec at);
InkVec ink_transform_undo (const InkTransform *transform, InkVec at);

/* Whether resampling alone can have made @now of @original, and nobody has painted on it. */
gboolean ink_transform_explains (const InkTransform *transform, const InkPlane *original, const InkPlane *now);

/* Finds one that does for a depth pass. There is none after a turn by other than a right angle. */
gboolean ink_transform_find (const InkPlane *original, const InkPlane *now, InkTransform *transform, const InkJob *job);
