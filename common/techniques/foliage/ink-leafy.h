/* Which pixels show foliage. */
#pragma once

#include "techniques/foliage/ink-foliage-params.h"

/* 1 on leaves and else 0: by the user's IDs or mask, or where depth is rough. If there are none, the error lists the
 * scene's IDs. */
InkPlane *ink_leafy_find (const InkFrame *frame, GError **error);
