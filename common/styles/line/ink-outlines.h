/* The line engine: outlines of every kind, found once and inked with the one pen. */
#pragma once

#include "lines/ink-chains.h"
#include "styles/ink-style.h"

/* In the order of their choices. */
typedef enum
{
  INK_HIDDEN_REMOVED,
  INK_HIDDEN_DASHED,
  INK_HIDDEN_SHOWN,
} InkHiddenLines;

typedef struct
{
  gboolean drawn;
  double   width; /* Times the pen's. */
  InkRgb   color; /* Black stands for the ink's. */
} InkKindParams;

typedef struct
{
  InkKindParams kinds[INK_N_EDGE_KINDS];
  double        threshold, crease_angle, emphasis;
  int           hidden; /* InkHiddenLines */
  char         *omit, *merge;
} InkOutlineParams;

extern const InkParam ink_outline_params[];

typedef struct
{
  InkEdges  *edges;   /* All that were found, also those of objects that are left out or merged. */
  InkChains *chains;  /* What is to be drawn. */
  InkChains *hidden;  /* A mesh's lines that lie behind it, or NULL. */
  InkPlane  *clutter; /* See ink_clutter_measure(). */
} InkOutlines;

/* Fails only if a list of IDs cannot be read. */
InkOutlines *ink_outlines_find (const InkFrame *frame, const InkOutlineParams *params, GError **error);
void         ink_outlines_free (InkOutlines *outlines);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkOutlines, ink_outlines_free)

/* Inks them with the user's pen, in each kind's color or else in @ink. They become one layer, or one for each kind. */
void ink_outlines_add (InkDrawing *drawing, const InkOutlines *outlines, const InkFrame *frame,
                       const InkOutlineParams *params, InkRgb ink);
void ink_outlines_add_kinds (InkDrawing *drawing, const InkOutlines *outlines, const InkFrame *frame,
                             const InkOutlineParams *params, InkRgb ink);
