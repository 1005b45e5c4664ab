/* Edges lie in the cracks between pixels, so that each has one place and two sides. */
#pragma once

#include "scene/ink-scene.h"

/* Where two kinds meet in one place, the earlier wins. */
typedef enum
{
  INK_EDGE_NONE,
  INK_EDGE_CONTOUR,      /* A surface against the background. */
  INK_EDGE_OCCLUSION,    /* A surface in front of another. */
  INK_EDGE_BORDER,       /* Two objects side by side. */
  INK_EDGE_INTERSECTION, /* One object passes into another. */
  INK_EDGE_COLOR,        /* A change of hue, or a stark one of brightness. */
  INK_EDGE_CREASE,       /* A fold in one surface. */
  INK_EDGE_MARKING,      /* What is painted on a surface. From here on, ink_edges_find() finds none. */
  INK_EDGE_FORM,         /* A soft fold, or where a surface all but turns away. */
  INK_EDGE_GLINT,        /* The streak by which glass is known. */
  INK_EDGE_SHADOW,       /* Light against shade. */
  INK_EDGE_UNDRAWN,      /* A line that the user has left out. */
  INK_N_EDGE_KINDS
} InkEdgeKind;

typedef struct
{
  guint8 kind;
  guint8 level; /* See ink_edge_level(). */
} InkCrack;

typedef struct
{
  int       width, height;
  InkCrack *cracks[2]; /* For each pixel, the crack to its right and the one below it. */
} InkEdges;

/* With no edge anywhere. */
InkEdges *ink_edges_new (int width, int height);
InkEdges *ink_edges_copy (const InkEdges *edges);
void      ink_edges_free (InkEdges *edges);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkEdges, ink_edges_free)

/* An edge's strength is a multiple of its threshold; weak parts, below 1, count only as part of a strong edge. It is
 * kept as a logarithm. */
#define INK_EDGE_STRONG 64

static inline guint8
ink_edge_level (float strength)
{
  return (guint8) ink_clamp (INK_EDGE_STRONG + 16 * log2f (strength), 0, 255);
}

static inline float
ink_edge_strength (guint8 level)
{
  return exp2f ((level - INK_EDGE_STRONG) / 16.0f);
}

static inline gsize
ink_edges_stride (const InkEdges *edges, int axis)
{
  return axis ? edges->width : 1;
}

/* A step of one pixel away from the edges that touch pixel (@x, @y), or zero. */
static inline InkVec
ink_edges_way_out (const InkEdges *edges, int x, int y)
{
  const gsize i = (gsize) y * edges->width + x;

  return (InkVec) { (x > 0 && edges->cracks[0][i - 1].kind) - (edges->cracks[0][i].kind != 0),
                    (y > 0 && edges->cracks[1][i - edges->width].kind) - (edges->cracks[1][i].kind != 0) };
}

/* Whether an edge lies on the way between the pixels under two places. */
static inline gboolean
ink_edges_between (const InkEdges *edges, InkVec from, InkVec to)
{
  const int x = (int) ink_clamp (from.x, 0, edges->width - 1), y = (int) ink_clamp (from.y, 0, edges->height - 1);
  const int dx = (int) ink_clamp (to.x, 0, edges->width - 1) - x, dy = (int) ink_clamp (to.y, 0, edges->height - 1) - y;
  gssize    pixel = (gssize) y * edges->width + x;

  for (int across = 0, down = 0; across < abs (dx) || down < abs (dy);)
    {
      const int    axis = (2 * across + 1) * abs (dy) > (2 * down + 1) * abs (dx);
      const gssize next = pixel + (axis ? (dy > 0 ? edges->width : -edges->width) : (dx > 0 ? 1 : -1));

      if (edges->cracks[axis][MIN (pixel, next)].kind)
        return TRUE;
      pixel = next;
      across += ! axis;
      down += axis;
    }
  return FALSE;
}
