/* Edges as a graph: cracks join the corners of pixels. Corner (x, y) is the top left one of pixel (x, y). */
#pragma once

#include "features/ink-edges.h"

typedef struct
{
  int x, y;
} InkCorner;

/* The ways out of a corner, 0 to 3, are east, south, west and north. */
static inline int
ink_way_back (int way)
{
  return way ^ 2;
}

static inline InkCorner
ink_corner_next (InkCorner at, int way)
{
  return (InkCorner) { at.x + (way == 0) - (way == 2), at.y + (way == 1) - (way == 3) };
}

static inline InkVec
ink_corner_vec (InkCorner at)
{
  return (InkVec) { at.x, at.y };
}

/* The crack that leaves @at by @way, or NULL along the picture's border. */
static inline InkCrack *
ink_lattice_crack (const InkEdges *edges, InkCorner at, int way)
{
  const int axis = way % 2 == 0;
  const int x = at.x - (way != 0), y = at.y - (way != 1);

  if (x < 0 || y < 0 || x >= edges->width - ! axis || y >= edges->height - axis)
    return NULL;
  return &edges->cracks[axis][(gsize) y * edges->width + x];
}

static inline gboolean
ink_lattice_is_on_border (const InkEdges *edges, InkCorner at)
{
  return at.x <= 0 || at.y <= 0 || at.x >= edges->width || at.y >= edges->height;
}

/* A bit for each way that an edge leaves by. */
static inline int
ink_lattice_ways (const InkEdges *edges, InkCorner at)
{
  int ways = 0;

  if (! ink_lattice_is_on_border (edges, at))
    {
      const gsize below = (gsize) at.y * edges->width + at.x, above = below - edges->width;

      return (edges->cracks[1][above].kind != 0) | (edges->cracks[0][below - 1].kind != 0) << 1 |
             (edges->cracks[1][above - 1].kind != 0) << 2 | (edges->cracks[0][above - 1].kind != 0) << 3;
    }

  for (int way = 0; way < 4; way++)
    {
      const InkCrack *crack = ink_lattice_crack (edges, at, way);

      ways |= (crack && crack->kind) << way;
    }
  return ways;
}

static inline int
ink_ways_count (int ways)
{
  return (ways & 1) + (ways >> 1 & 1) + (ways >> 2 & 1) + (ways >> 3);
}

static inline int
ink_ways_first (int ways)
{
  return __builtin_ctz (ways);
}

/* The corners that any edge touches, row by row. */
GArray *ink_lattice_corners (const InkEdges *edges, const InkJob *job);

/* The direction in which the edge that leaves @at by @way runs, over its first few pixels. */
InkVec ink_lattice_heading (const InkEdges *edges, InkCorner at, int way);

/* Drops weak edges that belong to no strong one. */
void ink_lattice_drop_weak (InkEdges *edges, const InkJob *job);

/* The same; and drops specks and spurs, and closes gaps of up to @gap pixels. */
void ink_lattice_tidy (InkEdges *edges, int gap, const InkJob *job);
