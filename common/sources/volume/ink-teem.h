/* The one place that knows teem. It copies words of any length into fixed buffers, and hands a header's pattern to
 * printf(), so these are InkSubprocessFunc. */
#pragma once

#include "sources/volume/ink-volume.h"

/* Each answer ends with this. */
typedef struct
{
  char      failure[256]; /* As teem tells it; or empty. */
  gboolean  is_volume;
  gint64    size[4];
  InkVolume volume; /* Its type and geometry. */
} InkTeemFacts;

/* @tidy is read in place of the file, unless NULL. Before the facts, the first has the paths of the data
 * files, each ended by a zero; and the others have the voxels. Of a picture's colors, green is taken. */
GBytes *ink_teem_read_header (const char *path, GBytes *tidy);
GBytes *ink_teem_read_volume (const char *path, GBytes *tidy);
GBytes *ink_teem_read_picture (const char *path, GBytes *tidy);
