/* The names and colors of a label map's numbers, as FreeSurfer, 3D Slicer, ITK-SNAP and BIDS write them. */
#pragma once

#include "base/ink-math.h"
#include "base/ink-reads.h"

typedef struct
{
  char    *name;
  gboolean has_color;
  InkRgb   color;
} InkLabelEntry;

/* InkLabelEntry by the label's number. Fails if no line of the file names one. */
GHashTable *ink_color_table_read (const char *path, GError **error);

/* The table that lies beside a label map under its name; or NULL. A file there that is no table is passed over. */
GHashTable *ink_color_table_beside (const char *labels, InkReads *reads);
