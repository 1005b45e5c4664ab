/* The soft ellipses that a MyPaint brush draws with, kept so that they can be rendered at any zoom. */
#pragma once

#include "drawing/ink-tile.h"

typedef struct
{
  InkVec  at;
  InkVec  axis; /* The longer one, with the radius for its length. */
  float   aspect, hardness, opacity;
  guint32 color; /* Red, green and blue bytes, from the lowest. */
} InkDab;

/* Shared by reference, and not changed once shared. */
typedef struct _InkDabs InkDabs;

/* Takes over an array of InkDab. */
InkDabs *ink_dabs_new (GArray *all);
void     ink_dabs_unref (InkDabs *dabs);

/* Returns whether any touches the tile. */
gboolean ink_dabs_render (const InkDabs *dabs, InkTile *tile);
