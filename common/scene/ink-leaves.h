/* The leaves of a mesh, as they lie in one picture of it: its small, loose pieces, if it has hundreds. */
#pragma once

#include "scene/ink-attached-list.h"

typedef struct
{
  InkVec  at;
  InkVec  lean;   /* Its normal's x and y on the page. */
  float   depth;  /* Its distance over that of what is seen there. */
  guint32 id;     /* In the ID pass. */
  guint32 number; /* The same in every view. */
} InkLeaf;

/* The stored form of a GArray of them; as ink_exact_store() and ink_exact_load(). */
GBytes *ink_leaves_store (const GArray *leaves, const InkPlane *depth);
GArray *ink_leaves_load (GBytes *bytes, InkDepthMark mark);
