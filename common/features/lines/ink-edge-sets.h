/* The edges of a scene, for each of their uses. Sets that do not differ are the same one. */
#pragma once

#include "features/ink-edges.h"

typedef struct
{
  InkEdges *drawn;    /* Those that outlines follow. */
  InkEdges *solid;    /* Without borders of hue, which may be painted on one surface. */
  InkEdges *parting;  /* Those that part tone and hatching: not within thickets either. */
  InkPlane *thickets; /* See ink_thickets_find(). */
} InkEdgeSets;

typedef struct
{
  float           threshold; /* The least step, as a share of the distance. */
  float           crease;    /* The least fold in degrees, or 0 for none. */
  float           simplify, unit;
  const InkPlane *detail; /* For ink_focus_at(). */
} InkEdgeRules;

InkEdgeSets *ink_edge_sets_find (const InkScene *scene, InkEdgeRules rules, const InkJob *job);
void         ink_edge_sets_free (InkEdgeSets *sets);
