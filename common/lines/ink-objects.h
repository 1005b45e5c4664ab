/* Tells the objects of a scene apart, on a grid. */
#pragma once

#include "lines/ink-grid.h"

typedef struct
{
  guint  count;
  guint *starts; /* The cells of object i are cells[starts[i]] up to cells[starts[i + 1]]. */
  guint *cells;  /* The background's are left out. */
} InkObjects;

/* By their IDs; or without those, as far as no step in depth, hollow fold or change of hue parts them. */
InkObjects *ink_objects_find (InkScene *scene, const InkGrid *grid, const InkJob *job);
void        ink_objects_free (InkObjects *objects);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkObjects, ink_objects_free)

/* ink_shot_settle() for object @index. Only an ID tells it from frame to frame. */
float ink_objects_settle (const InkScene *scene, const InkGrid *grid, const InkObjects *objects, guint index,
                          const char *what, float value);
