/* White lines on the convex creases, after Gooch and others, "Interactive Technical Illustration" (1999). */
#pragma once

#include "techniques/gooch/ink-gooch.h"

/* Takes InkGoochParams, and draws the other outlines too. */
extern const InkTechnique ink_technique_ridged_outlines;
