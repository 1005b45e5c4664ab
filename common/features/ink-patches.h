/* The cells of a grid, sorted into the patches that share one range of tones. With an ID pass, those are the objects.
 */
#pragma once

#include "features/ink-grid.h"

typedef struct
{
  guint  count;
  guint *starts; /* The cells of patch i are cells[starts[i]] up to cells[starts[i + 1]]. */
  guint *cells;  /* The background's are left out. */
} InkPatches;

/* By their IDs; or without those, as far as no step in depth, hollow fold or change of hue parts them. */
InkPatches *ink_patches_find (const InkScene *scene, const InkGrid *grid, const InkJob *job);

/* The same cells as in @objects, parted at every edge. */
InkPatches *ink_patches_of_surfaces (const InkGrid *grid, const InkPatches *objects);
void        ink_patches_free (InkPatches *patches);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkPatches, ink_patches_free)

/* ink_shot_settle() for patch @index. Only an ID tells it from frame to frame. */
float ink_patches_settle (const InkScene *scene, const InkGrid *grid, const InkPatches *patches, guint index,
                          const char *what, float value);
