/* The images on a mesh. */
#pragma once

#include "base/ink-math.h"
#include "sources/mesh/ink-material.h"

typedef struct
{
  int           width, height, channels; /* 3 or 4 bytes. */
  gsize         stride;
  GBytes       *bytes;
  const guint8 *pixels;
} InkTexture;

typedef struct
{
  float values[4]; /* 0 to 255, as they are stored. */
} InkTexel;

/* NULL if the picture in @content cannot be read, or is too large. */
InkTexture *ink_texture_decode (GBytes *content);
void        ink_texture_free (InkTexture *texture);

/* The mean over a spot that is @width across in UV's units, or 0 for a point. */
InkTexel ink_texture_sample (const InkTexture *texture, const InkMap *map, InkVec uv, float width);
