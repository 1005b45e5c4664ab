/* The exact edges of a mesh, as they lie in one picture of it. */
#pragma once

#include "scene/ink-attached-list.h"

/* Creases that are flatter than this many degrees are not kept. */
#define INK_LEAST_CREASE 20

typedef enum
{
  INK_EXACT_STARTS = 1, /* A line starts here. The other fields tell of the step that leads to a point. */
  INK_EXACT_HIDDEN = 2,
  INK_EXACT_RIGHT  = 4, /* It is a silhouette or a border, with its surface on the right. */
  INK_EXACT_LEFT   = 8,
  INK_EXACT_VEILED = 16, /* It is seen through glass. */
} InkExactFlags;

typedef struct
{
  InkVec at;
  guint8 flags;
  guint8 angle; /* Of the crease, in degrees. */
} InkExactPoint;

/* An empty GArray of InkExactPoint. */
GArray *ink_exact_new (void);

/* Without the steps that have an end where @gone is above 0. */
GArray *ink_exact_outside (const GArray *exact, const InkPlane *gone);

/* The stored form, which docs/formats.md describes. It holds a mark of the depth pass that the edges belong to. */
GBytes *ink_exact_store (const GArray *exact, const InkPlane *depth);

/* NULL if @bytes are damaged or of a later version, or of a pass with another @mark. */
GArray *ink_exact_load (GBytes *bytes, InkDepthMark mark);
