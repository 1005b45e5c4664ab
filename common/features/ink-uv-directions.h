/* Directions from texture coordinates. */
#pragma once

#include "features/ink-directions.h"

/* Turns @directions along U (@axis 0) or V, from the pass @uv. Surfaces that have no such direction keep theirs; and if
 * @choosy, so do those whose UVs are stretched or in shreds. */
void ink_directions_take_uv (const InkRelief *relief, InkPlane *directions, const InkPlane *uv, int axis,
                             gboolean choosy, const InkJob *job);
