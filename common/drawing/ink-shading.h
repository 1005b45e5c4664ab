/* Smooth color, as from an airbrush. Its borders are lines and not pixels, so they are clean at any zoom. */
#pragma once

#include "base/ink-plane.h"
#include "drawing/ink-tile.h"

/* A point on a border, and a unit vector across it. They lie about a pixel apart. */
typedef struct
{
  InkVec at, across;
} InkSeam;

/* Shared by reference. */
typedef struct
{
  InkPlane *colors; /* How it looks on white, and its opacity. No pixel is a mixture of two sides of a border. */
  GArray   *seams;
  guint32  *nearest; /* For each pixel, 1 + the index of the seam that is close to it, or 0. */
} InkShading;

/* Keeps references to both. */
InkShading *ink_shading_new (const InkPlane *colors, GArray *seams);
void        ink_shading_unref (InkShading *shading);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkShading, ink_shading_unref)

void ink_shading_render (const InkShading *shading, InkTile *tile);
