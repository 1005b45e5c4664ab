/* All that is not foliage: wood, ground and buildings, for the line engine and the hatching to draw. */
#pragma once

#include "styles/foliage/ink-canopy.h"
#include "styles/foliage/ink-sun.h"
#include "styles/line/ink-outlines.h"
#include "styles/paint/ink-palette.h"

typedef struct
{
  InkScene        *scene; /* With background in place of the crowns. */
  InkOutlineParams lines;
  InkOutlines     *outlines;
  InkRelief       *relief;
  guint8          *zones;   /* InkZone, for each pixel. */
  InkPlane        *wood;    /* On the relief's grid: 1 on trunks and boughs. */
  InkPalette      *palette; /* Only for a wash. */
} InkSurroundings;

InkSurroundings *ink_surroundings_find (const InkFrame *frame, const InkCrowns *crowns);
void             ink_surroundings_free (InkSurroundings *surroundings);

/* @frame, but for their scene. */
static inline InkFrame
ink_surroundings_frame (const InkSurroundings *surroundings, const InkFrame *frame)
{
  InkFrame own = *frame;

  own.scene = surroundings->scene;
  return own;
}

/* Adds what casts a shadow. */
void ink_surroundings_cast (const InkSurroundings *surroundings, const InkCrowns *crowns, InkSun *sun);

/* Lays out the hatching, and the strokes of bark. @sun may be NULL. */
void ink_surroundings_hatch (const InkSurroundings *surroundings, const InkFrame *frame, const InkCrowns *crowns,
                             const InkSun *sun, InkHatching **hatching, InkHatching **bark);

/* Watercolor for them and the canopy. */
InkWash *ink_surroundings_wash (const InkSurroundings *surroundings, const InkFrame *frame, const InkCanopy *canopy);
