/* Where the crowns are, as wholes: their leaves, and the chinks between them that are too small to draw. */
#pragma once

#include "techniques/foliage/ink-foliage-params.h"

typedef struct
{
  const InkPlane *nearness; /* The scene's. */
  InkPlane       *leafy;
  InkPlane *room;  /* In a crown, 1 more than the distance to the nearest sky hole, bough or rim; outside, 0 or less. */
  InkPlane *haze;  /* Coarse and blurred: how much foliage is near, and that times its height. */
  InkPlane *kinds; /* In the same cells: see ink_species_find(). */
  float     cell;  /* Of the haze, in pixels. */
  float     area;  /* Of the leaves. */
  float     focal; /* In pixels. */
  float     nearest; /* The nearness of the nearest leaves. */
} InkCrowns;

/* Fails as ink_leafy_find() does. The frame's scene must outlive them. */
InkCrowns *ink_crowns_find (const InkFrame *frame, GError **error);
void       ink_crowns_free (InkCrowns *crowns);

/* Depth, in pixels as they are at that depth, so that a crown is round in x, y and height. The nearest leaves are at
 * 0, and all else below. */
static inline float
ink_crowns_height (const InkCrowns *crowns, float nearness)
{
  return nearness > 0 ? crowns->focal * ink_log (nearness / crowns->nearest) : -G_MAXFLOAT;
}

/* Whether the leaves around a place are, on the whole, farther than @nearness. */
gboolean ink_crowns_lie_behind (const InkCrowns *crowns, InkVec at, float nearness);

/* Whether a point is within a crown, or just below one. */
gboolean ink_crowns_hold (const InkCrowns *crowns, InkVec at, float nearness, float unit);
