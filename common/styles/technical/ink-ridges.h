/* White lines on the convex creases, after Gooch and others, "Interactive Technical Illustration" (1999). */
#pragma once

#include "drawing/ink-marks.h"
#include "lines/ink-chains.h"
#include "lines/ink-relief.h"

/* Center lines for the pen. With @beside above 0 they run that many pixels to the lit side of each ridge that catches
 * the light. Else they lie on every ridge, whose links in @chains then become INK_LINK_UNDRAWN. */
InkMarks *ink_ridges_find (InkChains *chains, const InkRelief *relief, InkVec3 light, float beside);
