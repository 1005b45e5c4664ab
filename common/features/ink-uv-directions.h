/* Directions from texture coordinates. */
#pragma once

#include "features/ink-directions.h"

/* Along U (@axis 0) or V, from the pass @uv. Objects that have no such direction take that of their curvature; and if
 * @choosy, so do those whose UVs are stretched or in shreds. */
InkPlane *ink_directions_of_uv (const InkRelief *relief, const InkPlane *uv, int axis, gboolean choosy,
                                const InkJob *job);
