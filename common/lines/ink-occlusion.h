/* Ambient occlusion from the picture's own depth. */
#pragma once

#include "lines/ink-relief.h"

/* How much of the sky each of the relief's cells sees, 0..1. */
InkPlane *ink_occlusion_find (const InkRelief *relief, const InkDepth *depth, const InkJob *job);
