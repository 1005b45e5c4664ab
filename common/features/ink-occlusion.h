/* Ambient occlusion. */
#pragma once

#include "features/ink-relief.h"

/* How much of the sky each of the relief's cells sees, 0..1: by the scene's pass, or else its depth. NULL without
 * either. */
InkPlane *ink_occlusion_find (const InkRelief *relief, const InkScene *scene, const InkJob *job);
