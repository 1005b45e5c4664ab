/* All lines of a scene. Every finder adds its chains here, and every technique that draws or avoids lines reads them.
 */
#pragma once

#include "features/lines/ink-edge-sets.h"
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
  InkChains *outlines; /* The edges that part tone and a mesh's exact ones, each in its true place. NULL for a scan. */
  InkChains *chains;   /* What is to be drawn. */
  InkChains *hidden;   /* A mesh's lines that lie behind it, or NULL. */
  InkPlane  *clutter;  /* See ink_clutter_measure(). NULL for a scan. */
  const InkPlane *thickets; /* See ink_thickets_find(). */
  float           fineness; /* 1, or less for a busy subject, which is drawn with a finer pen. */
} InkLineGraph;

/* What lines are found in. All must outlast the graph. */
typedef struct
{
  const InkScene      *scene;
  const InkEdgeSets   *edges;  /* NULL for a scan. */
  const InkCamera     *camera; /* Needed only for forms. */
  const InkPlane      *detail; /* For ink_focus_at(). NULL for a scan. */
  const InkLineParams *params;
  InkLineChoice        choice;
  float                unit;
} InkLineSources;

/* The least fold that makes a line, in degrees; or 0 if none does. */
static inline float
ink_line_params_crease (const InkLineParams *params)
{
  return params->kinds[INK_EDGE_CREASE] ? (float) params->crease_angle : 0;
}

InkLineGraph *ink_line_graph_new (const InkLineSources *sources, const InkJob *job);
void          ink_line_graph_free (InkLineGraph *graph);
