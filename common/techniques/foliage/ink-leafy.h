/* Which pixels show foliage. */
#pragma once

#include "techniques/foliage/ink-foliage-params.h"

/* 1 on leaves and else 0: by the user's IDs or mask; or by names, rough depth and stylized crowns. Fails if an ID is
 * wrong or the mask is missing. */
InkPlane *ink_leafy_find (const InkFrame *frame, GError **error);

/* The same by names and shapes alone, for a frame of any technique. */
InkPlane *ink_leafy_guess (const InkFrame *frame);
