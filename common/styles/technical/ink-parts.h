/* Color-coding of a scene's parts. */
#pragma once

#include "lines/ink-relief.h"

/* On the relief's grid: each part's sRGB color and a 1, or zeros where it keeps its own. With @all, every part gets a
 * color that its neighbors do not have. @chosen is a list such as "red: 3,5; #204080: 7". NULL if that is wrong. */
InkPlane *ink_parts_color (InkScene *scene, const InkRelief *relief, gboolean all, const char *chosen,
                           const InkJob *job, GError **error);
