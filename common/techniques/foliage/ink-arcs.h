/* Inks the canopy. */
#pragma once

#include "drawing/ink-shading.h"
#include "techniques/foliage/ink-canopy.h"

/* The high-quality mode: each primitive's own outline is walked, and what shows of it becomes strokes. */
InkMarks *ink_arcs_draw (const InkCanopy *canopy, const InkFrame *frame);

/* The hatching on the darkest primitives. */
InkMarks *ink_arcs_hatch (const InkCanopy *canopy, const InkFrame *frame);

/* The fast mode: each pixel whose difference in depth passes the threshold is inked. */
InkShading *ink_arcs_as_pixels (const InkCanopy *canopy, const InkFrame *frame);
