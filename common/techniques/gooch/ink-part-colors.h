/* Color-coding of a scene's parts. */
#pragma once

#include "techniques/ink-technique.h"

/* On the relief's grid: each part's sRGB color and a 1, or zeros where it keeps its own. With @all, every part gets a
 * color that its neighbors do not have. @chosen is a list such as "red: 3,5; #204080: 7". NULL if that is wrong. */
InkPlane *ink_part_colors_find (const InkFrame *frame, gboolean all, const char *chosen, GError **error);
