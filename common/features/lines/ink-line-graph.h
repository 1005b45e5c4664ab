/* All lines of a scene. Every finder adds its chains here, and every technique that draws or avoids lines reads them.
 */
#pragma once

#include "features/lines/ink-outline-finder.h"
#include "features/lines/ink-volume-curves.h"

/* In the order of their choices. */
typedef enum
{
  INK_HIDDEN_REMOVED,
  INK_HIDDEN_DASHED,
  INK_HIDDEN_SHOWN,
} InkHiddenLines;

typedef struct
{
  /* Those that are wanted. Those from creases on are only then looked for. */
  gboolean       kinds[INK_N_EDGE_KINDS];
  gboolean       darks; /* Nothing else gives tone, so the markings include strokes that do. See ink-darks.h. */
  double         threshold, crease_angle, simplify;
  int            hidden;               /* InkHiddenLines */
  char          *omit, *merge, *focus; /* Object lists, or NULL. */
  InkCurveParams curves;
} InkLineParams;

typedef struct
{
  InkEdges  *edges;    /* Also of objects that are left out or merged, but not within thickets. NULL for a scan. */
  InkChains *outlines; /* Those edges and a mesh's exact ones, each in its true place. NULL for a scan. */
  InkChains *chains;   /* What is to be drawn. */
  InkChains *hidden;   /* A mesh's lines that lie behind it, or NULL. */
  InkPlane  *clutter;  /* See ink_clutter_measure(). NULL for a scan. */
  InkPlane  *thickets; /* See ink_thickets_find(). */
  float      fineness; /* 1, or less for a busy subject, which is drawn with a finer pen. */
} InkLineGraph;

/* @detail is for ink_focus_at(), and NULL for a scan. @camera is needed only for forms. */
InkLineGraph *ink_line_graph_new (const InkScene *scene, const InkCamera *camera, const InkPlane *detail,
                                  const InkLineParams *params, InkLineChoice choice, float unit, const InkJob *job);
void          ink_line_graph_free (InkLineGraph *graph);
