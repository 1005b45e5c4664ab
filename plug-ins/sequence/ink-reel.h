/* Where a sequence's frames go: numbered files, or the layers of one image, which may be saved. */
#pragma once

#include "sequence/ink-sequence.h"

#include <libgimp/gimp.h>

typedef struct
{
  const InkSequence *sequence;
  const char        *output; /* Empty for an image that is only returned. */
  gboolean           layered;
  GimpImage         *image; /* Once it has a frame. */
} InkReel;

/* Checks the format, makes the folder, and sees that no input would be overwritten. */
gboolean ink_reel_open (InkReel *reel, const InkSequence *sequence, const char *output, GError **error);

/* A file appears whole or not at all. */
gboolean ink_reel_add (InkReel *reel, int frame, const InkDrawing *drawing, const InkJob *job, GError **error);
gboolean ink_reel_close (InkReel *reel, GError **error);
