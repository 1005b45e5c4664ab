/* The shadows of a light of the user's. Only the front of things is known, so each is taken to be as deep as it is
 * wide. */
#pragma once

#include "features/ink-relief.h"

/* On the relief's grid: 1 where something stands between a cell and the @light, which is a direction in view space. */
InkPlane *ink_shadows_cast (const InkRelief *relief, const InkScene *scene, InkVec3 light, const InkJob *job);
