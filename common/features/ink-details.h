/* A palette's colors for each pixel, with the small, stark things that its grid has lost: letters, stripes, a grille.
 */
#pragma once

#include "features/ink-palette.h"

/* @colors are like the palette's own. Where they change, the result does so just where the albedo does. Details keep
 * the share @hue of their hue.  */
InkPlane *ink_details_add (const InkPalette *palette, const InkPlane *colors, const InkScene *scene, float hue,
                           float unit, const InkJob *job);
