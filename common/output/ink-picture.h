/* A finished picture, as files hold it. */
#pragma once

#include "base/ink-math.h"

#include <glib.h>

typedef struct
{
  guint8 *pixels; /* sRGB bytes; with a fourth channel, straight alpha. */
  int     width, height, channels;
  InkVec  dpi;
} InkPicture;
