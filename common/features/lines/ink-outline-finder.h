/* The lines that lie on edges: steps, borders, creases and shadows, from the passes or from a mesh's exact edges. */
#pragma once

#include "features/lines/ink-chains.h"
#include "scene/ink-object-list.h"

/* Objects that get no outline, and groups that get one around them all. */
typedef struct
{
  const InkPlane      *ids; /* NULL if both lists are empty. */
  const InkObjectList *omit, *merge;
} InkLineChoice;

typedef struct
{
  const InkScene *scene;
  InkLineChoice   choice;
  float           unit;
  const InkJob   *job;
} InkOutlineFinder;

/* @crease is the least fold in degrees, or 0 for none. Sets @hidden, unless it is NULL, to a mesh's lines that lie
 * behind it. */
InkChains *ink_outline_finder_run (const InkOutlineFinder *finder, const InkEdges *edges, float crease,
                                   InkChains **hidden);

/* Those of @edges that are wanted. */
InkChains *ink_outline_finder_trace (const InkOutlineFinder *finder, const InkEdges *edges);

/* Makes the links of the objects that are left out or merged INK_EDGE_UNDRAWN. */
void ink_outline_finder_choose (const InkOutlineFinder *finder, InkChains *chains);

void ink_outline_finder_add_shadows (const InkOutlineFinder *finder, const InkEdges *edges, InkChains *chains);
