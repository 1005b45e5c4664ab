/* All lines of a scene. Every finder adds its chains here, and every technique that draws or avoids lines reads them.
 */
#pragma once

#include "features/ink-volume-curves.h"
#include "scene/ink-object-list.h"

/* In the order of their choices. */
typedef enum
{
  INK_HIDDEN_REMOVED,
  INK_HIDDEN_DASHED,
  INK_HIDDEN_SHOWN,
} InkHiddenLines;

typedef struct
{
  /* Those that are wanted. Creases, shadows and changes of color are only then looked for. */
  gboolean       kinds[INK_N_EDGE_KINDS];
  double         threshold, crease_angle;
  int            hidden;       /* InkHiddenLines */
  char          *omit, *merge; /* Object lists, or NULL. */
  InkCurveParams curves;
} InkLineParams;

/* Objects that get no outline, and groups that get one around them all. */
typedef struct
{
  const InkPlane      *ids; /* NULL if both lists are empty. */
  const InkObjectList *omit, *merge;
} InkLineChoice;

typedef struct
{
  InkEdges  *edges;   /* All that were found, also those of objects that are left out or merged. NULL for a scan. */
  InkChains *chains;  /* What is to be drawn. */
  InkChains *hidden;  /* A mesh's lines that lie behind it, or NULL. */
  InkPlane  *clutter; /* See ink_clutter_measure(). NULL for a scan. */
} InkLineGraph;

InkLineGraph *ink_line_graph_new (const InkScene *scene, const InkLineParams *params, InkLineChoice choice, float unit,
                                  const InkJob *job);
void          ink_line_graph_free (InkLineGraph *graph);
