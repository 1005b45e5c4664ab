/* Inks the line graph with the user's pen. Its settings are among the common ones. */
#pragma once

#include "techniques/ink-technique.h"

/* Their struct is InkCommonParams. The second are those of forms and markings, which are among the first too. */
extern const InkParam ink_outline_params[], ink_soft_line_params[];

extern const InkTechnique ink_technique_outlines;

/* The same with @chains in place of the graph's own. */
void ink_outlines_ink (const InkFrame *frame, const InkChains *chains, InkDrawing *drawing);

/* Only their strokes, with no color. Each one's sort is its kind. */
InkMarks *ink_outlines_draw (const InkFrame *frame, const InkChains *chains, const InkOutlineParams *params,
                             InkPen pen);
