/* Joins loose pieces of line into long ones. */
#pragma once

#include "scene/ink-exact.h"

#define INK_NO_VERTEX G_MAXUINT32

typedef struct
{
  InkVec  ends[2];
  guint32 vertices[2];  /* Ends with the same number belong together. */
  guint8  flags, angle; /* As in InkExactPoint. */
} InkSegment;

/* InkExactPoint. Lines run on as straight as they can, over gaps of a pixel or two; specks are dropped. A line
 * ends where it would double back, unless it @may_turn. */
GArray *ink_segments_join (const GArray *segments, int width, int height, gboolean may_turn);
