/* The line engine: outlines of every kind, found once and inked with the one pen. */
#pragma once

#include "lines/ink-chains.h"
#include "styles/ink-style.h"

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
  char         *omit, *merge;
} InkOutlineParams;

extern const InkParam ink_outline_params[];

/* Untranslated; NULL for a kind that is no outline. */
extern const char *const ink_outline_labels[INK_N_EDGE_KINDS];

typedef struct
{
  InkEdges  *edges;   /* All that were found, also those of objects that are left out or merged. */
  InkChains *chains;  /* What is to be drawn. */
  InkPlane  *clutter; /* See ink_chains_clutter(). */
} InkOutlines;

InkOutlines *ink_outlines_find (const InkFrame *frame, const InkOutlineParams *params, GError **error);
void         ink_outlines_free (InkOutlines *outlines);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkOutlines, ink_outlines_free)

/* Fills @strokes with those of each kind, in the kind's color or else in @ink. Unreference each. */
void ink_outlines_draw (const InkOutlines *outlines, const InkFrame *frame, const InkOutlineParams *params, InkPen pen,
                        InkRgb ink, InkMarks *strokes[INK_N_EDGE_KINDS]);

/* The same with all kinds together. */
InkMarks *ink_outlines_draw_all (const InkOutlines *outlines, const InkFrame *frame, const InkOutlineParams *params,
                                 InkPen pen, InkRgb ink);
