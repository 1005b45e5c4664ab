/* How much is to be drawn at each place, where 1 is the usual amount. */
#pragma once

#include "base/ink-plane.h"

/* From a mask pass that has the scene's size, and whose layer covers @place. What is transparent, or lies outside the
 * layer, changes nothing. */
InkPlane *ink_mask_decode (const InkPlane *pass, InkRect place, float neutral, const InkJob *job);

/* Takes out of @mask, which may be NULL and is then made if need be, the surfaces that have been erased from @color or
 * masked there. They become background in @nearness, so that they have no say in the tones. */
void ink_mask_hide_unseen (InkPlane **mask, const InkPlane *color, InkPlane *nearness, const InkJob *job);
