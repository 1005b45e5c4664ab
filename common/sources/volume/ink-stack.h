/* A stack of slice images: a folder of them, any one of them, or a TIFF file of many pages. */
#pragma once

#include "sources/volume/ink-reading.h"

#define INK_SLICE_EXTENSIONS "png,pgm,tif,tiff,jpg,jpeg,bmp"

InkVolume *ink_stack_read (const InkReading *reading, GError **error);
