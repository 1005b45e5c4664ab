/* The pages of a TIFF file as the slices of a volume, through libtiff. Of colors, green is taken. */
#pragma once

#include "sources/volume/ink-reading.h"

InkVolume *ink_tiff_read (const InkReading *reading, GError **error);
