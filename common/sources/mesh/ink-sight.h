/* What a ray meets in a view of a mesh: the place, and its paint. */
#pragma once

#include "sources/mesh/ink-zbuffer.h"

typedef struct
{
  const InkZBuffer *buffer;
  InkVec3           up;
  gboolean          ground;
  double            floor; /* The ground's height. */
  InkRgb            cut_color;
  float             cut_tint;
  float             linear[256]; /* For each byte of sRGB. */
} InkSet;

InkSet ink_set_of (const InkZBuffer *buffer, InkVec3 up, gboolean ground, InkRgb cut_color, float cut_tint);

typedef struct
{
  guint32 face, id; /* The second is 0 for nothing. */
  double  distance;
  InkVec3 point, weights;
  InkVec3 normal; /* On the ray's side. */
} InkSight;

/* Of @face; or if that is 0, of the ground. */
InkSight ink_sight_along (const InkSet *set, guint32 face, InkRay ray);

/* Through the middle of a pixel. */
InkSight ink_sight_at (const InkSet *set, int x, int y);

typedef struct
{
  InkRgb   albedo, emission; /* Linear. */
  InkVec3  normal;           /* With the relief of a normal map. */
  gboolean unlit;
} InkPaint;

InkPaint ink_sight_paint (const InkSet *set, const InkSight *sight);
