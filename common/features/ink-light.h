/* Parts a render into each thing's own color and the light that falls on it. */
#pragma once

#include "features/ink-grid.h"

/* On the @grid: the sRGB color that each cell has where it is fully lit, and the share of that light which it gets, on
 * sRGB's scale too. It is above 1 in a highlight. @zones are those of the cells. Metal and gloss that the render shows
 * are added to their @finishes. @casts is filled with what the light's own hue adds to each color, and with how far the
 * render's color stands in for the albedo. */
InkPlane *ink_light_part (const InkScene *scene, const InkGrid *grid, const guint8 *zones, guint8 *finishes,
                          InkPlane *casts, float unit, const InkJob *job);
