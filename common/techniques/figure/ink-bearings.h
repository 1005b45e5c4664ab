/* A patient's sides and a bar in real units, in the lower corners of a scan's picture. */
#pragma once

#include "techniques/figure/ink-draftsman.h"

/* @size is that of the letters. Both take their areas. */
void ink_bearings_add_compass (const InkDraftsman *draftsman, float size);
void ink_bearings_add_scale_bar (const InkDraftsman *draftsman, float size);
