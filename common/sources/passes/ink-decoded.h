/* A picture as a library has decoded it, and the decoders. */
#pragma once

#include "base/ink-plane.h"

typedef struct
{
  InkPlane *plane;   /* Gray or RGB, and straight alpha if it has that. Whole numbers are scaled to 0..1. */
  GBytes   *profile; /* ICC, or NULL for sRGB. */
  gboolean  floating;
} InkDecoded;

/* For ink_limits_check(): the file's samples, the plane and its colors in sRGB. */
#define INK_DECODED_BYTES 32

/* Each fails without an error if the file is damaged. */
gboolean ink_decode_png (const char *path, const char *name, InkDecoded *picture, GError **error);
gboolean ink_decode_tiff (const char *path, const char *name, InkDecoded *picture, GError **error);

/* Whether the second is made for it: one upright page of gray or RGB, in 8 bits or more. */
gboolean ink_decode_knows_tiff (const char *path);
