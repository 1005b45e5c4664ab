/* A render as a painter sees it: each thing's own color, and the shade that lies over it. */
#pragma once

#include "features/ink-zones.h"

typedef struct
{
  InkPlane *colors; /* The lit color, sRGB; and shade s, 0..1, such that the render is about color * (1 - s). */
  guint8   *zones;  /* InkZone */
} InkPalette;

/* The scene must have a color pass. */
InkPalette *ink_palette_new (const InkScene *scene, const InkEdges *edges, float unit, const InkJob *job);
void        ink_palette_free (InkPalette *palette);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkPalette, ink_palette_free)

/* The deeper shade of an object's color in which its lines are drawn. */
InkRgb ink_palette_deepen (InkRgb color);
