/* Finds the edges of a scene in its depth, normals, IDs and colors. */
#pragma once

#include "features/ink-edges.h"

typedef struct
{
  float jump;   /* The least step in depth, as a share of the distance. */
  float crease; /* The least fold, in radians, or 0 for no creases. */
  float color;  /* The least change of tint, or 0 for no color edges. */
  int   reach;  /* Over how many pixels on either side a fold or a change may be spread; at least 1. */
} InkEdgeOptions;

InkEdges *ink_edges_find (const InkScene *scene, const InkEdgeOptions *options, const InkJob *job);
