/* Voxels with no header. */
#pragma once

#include "sources/volume/ink-reading.h"

/* What the layout leaves open comes from the file's name, and then from its data. If that does not settle it, the error
 * is INK_ERROR_LAYOUT and lists the candidates. */
InkVolume *ink_raw_read (const InkReading *reading, GError **error);

/* @bytes in a layout whose size is known. It must account for them, give or take a few at the end. */
InkVolume *ink_raw_lay_out (const char *name, GBytes *bytes, const InkLayout *layout, GError **error);
