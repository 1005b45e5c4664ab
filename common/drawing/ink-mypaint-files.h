/* Where MyPaint brushes are kept. */
#pragma once

#include "base/ink-error.h"

/* Puts GIMP's own @folders, a search path, before the usual ones. Call it once, before any thread draws. */
void ink_mypaint_add_folders (const char *folders);

typedef struct
{
  char *name; /* Within its folder, such as "classic/charcoal". */
  char *path;
} InkMyPaintFile;

/* Of InkMyPaintFile, each name once. */
GArray *ink_mypaint_list (void);

/* The file of a brush that is given by its path, its name, or the last part of that; in any letter case. */
char *ink_mypaint_find (const char *brush, GError **error);
