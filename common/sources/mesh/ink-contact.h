/* The soft shadows where surfaces come close to each other, as far as the picture shows them. */
#pragma once

#include "sources/mesh/ink-sight.h"

typedef struct
{
  float point[3], normal[3]; /* The second is zero where nothing is seen. */
  float open;
} InkContactCell;

/* A coarse grid over the picture. */
typedef struct
{
  int             width, height, step;
  InkContactCell *cells;
} InkContact;

/* Free its cells. */
InkContact ink_contact_find (const InkSet *set, const InkJob *job);

/* The share of the light from all around that reaches what is seen at @at. */
float ink_contact_openness (const InkContact *contact, const InkSet *set, const InkSight *sight, InkVec at);
