/* The .dat descriptor of a raw file, as Voreen, Inviwo and others write it. */
#pragma once

#include "sources/volume/ink-reading.h"

/* The descriptor that @path is or has beside it, or NULL. */
char *ink_dat_find (const char *path, InkReads *reads);

InkVolume *ink_dat_read (const InkReading *reading, GError **error);
