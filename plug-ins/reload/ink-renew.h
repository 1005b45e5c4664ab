/* Replaces an image's passes and redraws all its drawings, in one undo step. */
#pragma once

#include "filter/ink-board.h"

typedef struct
{
  GimpImage *passes;   /* An image of the new passes, or NULL for a scan that has none. */
  InkRect    size;     /* Of the new view. */
  InkRect    old_size; /* Of the old, for an image that has no depth layer. */
  GKeyFile  *source;   /* What the image is to remember of it. */

  /* For stipple drawings: the new scan, and a settings text. */
  InkSource  *scan;
  const char *view;
} InkRenewal;

/* @board holds the image's drawings. All are drawn in a duplicate first, so a failure changes nothing. */
gboolean ink_renew (InkBoard *board, const InkRenewal *renewal, GError **error);
