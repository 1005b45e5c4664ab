/* The content of a picture's file. */
#pragma once

#include "base/ink-job.h"
#include "base/ink-math.h"

#define INK_PICTURE_FORMATS "png,tga,tif,tiff,exr,jpg,jpeg"

typedef struct
{
  guint8 *pixels; /* sRGB bytes; with a fourth channel, straight alpha. */
  int     width, height, channels;
  InkVec  dpi;
} InkPicture;

/* In the one of those formats that the extension of @path stands for. The pixels may be changed. */
GBytes *ink_encode (InkPicture picture, const char *path, GError **error);
