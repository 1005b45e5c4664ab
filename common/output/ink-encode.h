/* The content of a picture's file. */
#pragma once

#include "base/ink-job.h"
#include "output/ink-picture.h"

#define INK_PICTURE_FORMATS "png,tga,tif,tiff,exr,jpg,jpeg"

/* In the one of those formats that the extension of @path stands for. The pixels may be changed. */
GBytes *ink_encode (InkPicture picture, const char *path, GError **error);
