/* Tells trunks and boughs from other things. */
#pragma once

#include "techniques/foliage/ink-crowns.h"

/* On the grid of @relief, which is that of a @scene without its crowns: 1 on wood. */
InkPlane *ink_wood_find (const InkScene *scene, const InkRelief *relief, const InkCrowns *crowns);
