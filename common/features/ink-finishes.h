/* What the scene's table tells of surfaces: which are glass, metal or glossy; and how those are drawn. */
#pragma once

#include "features/ink-relief.h"

/* For each pixel the number of its material or object if that is glass, and else 0; or NULL if the scene knows of none.
 */
InkPlane *ink_finishes_glass (const InkScene *scene, const InkJob *job);

/* An InkObjectKind for each cell. Free it with g_free(). */
guint8 *ink_finishes_find (const InkScene *scene, const InkGrid *grid, const InkJob *job);

/* On the relief's grid: 1 on flat glass, and 0 on a vessel; or NULL if its @finishes have no glass. */
InkPlane *ink_finishes_panes (const InkRelief *relief, const guint8 *finishes, const InkJob *job);

/* The conventions by which they are drawn. Each is 1 where the surface mirrors the light, and 0 between. */

/* The way in which the streaks on a pane run. */
#define INK_STREAKS ((InkVec) { 0.6f, -0.8f })

/* @at is in the scene's pixels. In a shot they move with their object. */
float ink_finishes_streak (const InkScene *scene, InkVec at, float unit);

/* Bands that run along a shaft and around a ball, by its @normal in view space. */
float ink_finishes_band (InkVec3 normal);
