/* Watercolor: a first coat, and glazes over it where there is shade. The planes say what to paint; borders, dried rims
 * and granulation are worked out for each output pixel, so they are sharp at any zoom. Pigments add as densities,
 * D = -log (color), after Curtis and others, "Computer-Generated Watercolor" (1997). */
#pragma once

#include "base/ink-plane.h"
#include "drawing/ink-paper.h"

/* The channels of InkWash.layout. */
enum
{
  INK_WASH_REACH, /* How far inside the painted area a point is, in units; negative on bare paper. */
  INK_WASH_SHADE, /* From 0 in the light to about 1; negative in a highlight. */
  INK_WASH_SLOPE, /* How fast the shade changes, for each unit. */
  INK_WASH_OPEN,  /* 1 on wide, wet areas, where the paint wanders; 0 on small forms, which are painted with care. */
  INK_WASH_CHANNELS
};

/* Shared by reference. */
typedef struct
{
  InkPlane *pigment; /* The density of the first coat, red, green and blue; and how near a change of color is, 0..1. */
  InkPlane *layout;
  float     unit, shading; /* The second scales the glazes. */
  InkRgb    shade;         /* The density that each adds, beside more of the first coat. */
  guint32   seed;

  /* Private: the slow noise, on a coarse grid; and the fine one, if it does not lie on the paper. */
  InkPlane *drift, *grain;
} InkWash;

/* Noise in -1..1 at a place, in cells of so many pixels. */
typedef float (*InkWashNoise) (gconstpointer data, guint32 seed, InkVec at, float cell);

/* Keeps references to the planes of @plan, which have the drawing's size. With @noise, the paint's accidents come from
 * that and not from the paper, so that they can move with what is painted. */
InkWash *ink_wash_new (const InkWash *plan, InkWashNoise noise, gconstpointer data, const InkJob *job);
void     ink_wash_unref (InkWash *wash);

void ink_wash_render (const InkWash *wash, const InkPaper *paper, InkTile *tile);
