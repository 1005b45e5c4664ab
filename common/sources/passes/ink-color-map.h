/* Reads the false colors in which depth estimators show their result. */
#pragma once

#include "base/ink-plane.h"

typedef struct _InkColorMap InkColorMap;

/* Whether a plane of three or more channels is gray, but for dither and compression. */
gboolean ink_plane_is_gray (const InkPlane *plane);

/* The known color map that the plane's colors lie on, or NULL. */
const InkColorMap *ink_color_map_find (const InkPlane *plane);

/* Each pixel's place on the map, in 256 steps from 0 to 1. */
InkPlane *ink_color_map_invert (const InkColorMap *map, const InkPlane *plane, const InkJob *job);
