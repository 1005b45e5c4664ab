/* Depth that is spread over the bytes of red, green and blue, as game engines and simulators save it. */
#pragma once

#include "base/ink-plane.h"

gboolean ink_depth_is_packed (const InkPlane *plane);

/* One channel within 0..1, or NULL if @plane is not packed. */
InkPlane *ink_depth_unpack (const InkPlane *plane, const InkJob *job);
