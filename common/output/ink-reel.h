/* Gathers frames of one size into one file. */
#pragma once

#include "output/ink-encode.h"

#define INK_FRAMES_A_SECOND 25

typedef struct _InkReel InkReel;

struct _InkReel
{
  /* @picture has alpha. */
  gboolean (*add) (InkReel *reel, int frame, const InkPicture *picture, GError **error);

  /* The content of a file such as @path, after which the reel is empty again. Without @path it is only emptied. */
  GBytes *(*take) (InkReel *reel, const char *path, GError **error);
};

/* For WebP. Empty it, and then g_free() it. */
InkReel *ink_reel_new_webp (void);
