/* The sketch's edge map: every edge point with its weight and color, and the nearest one to any place. */
#pragma once

#include "base/ink-buckets.h"
#include "features/lines/ink-chains.h"
#include "techniques/ink-technique.h"

typedef struct
{
  float  weight; /* How firmly it is to be drawn, 0..1.2. */
  InkRgb color;  /* Of the object that it outlines. */
} InkEdgeNote;

typedef struct
{
  const InkChains *chains; /* The line graph's. */
  InkEdgeNote     *notes;  /* One for each link. */

  InkBuckets *places; /* Of the links. */
} InkEdgeMap;

/* @details weighs creases and changes of color, 0..1. */
InkEdgeMap *ink_edge_map_new (const InkFrame *frame, float details);
void        ink_edge_map_free (InkEdgeMap *map);

/* The note of the link that is nearest to @at, or @otherwise if none is nearer than @distance. */
const InkEdgeNote *ink_edge_map_nearest (const InkEdgeMap *map, InkVec at, float distance,
                                         const InkEdgeNote *otherwise);
