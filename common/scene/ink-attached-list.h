/* The stored form of a list that travels with a depth pass, and holds only for its very pixels. See docs/formats.md. */
#pragma once

#include "base/ink-plane.h"

/* What tells one depth pass from another. */
typedef struct
{
  guint32 hash;
  int     width, height;
} InkDepthMark;

InkDepthMark ink_depth_mark (const InkPlane *depth);

/* @type is the GVariant type of an item, which has a fixed @size. */
GBytes *ink_attached_list_store (const char *type, gconstpointer items, gsize count, gsize size, const InkPlane *depth);

/* The array; or NULL if @bytes are damaged or of a later version, or of a pass with another @mark. */
GVariant *ink_attached_list_load (const char *type, GBytes *bytes, InkDepthMark mark);
