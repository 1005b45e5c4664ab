/* The content of a TIFF file, through libtiff. A build without it says so. */
#pragma once

#include "output/ink-picture.h"

GBytes *ink_encode_tiff (const InkPicture *picture, const char *path, GError **error);
