/* Goes through a sequence's frames: draws those that are due, keeps other people's work, and reports on both. */
#pragma once

#include "sequence/ink-sequence.h"

#include <libgimp/gimp.h>

/* With an empty @output, returns an image with a layer for each frame. Sets @error if any frame failed or any file was
 * in the way; there may be an image all the same. With @prints, each frame gets a line on the standard output. */
GimpImage *ink_batch_run (InkSequence *sequence, const char *output, gboolean prints, GError **error);

/* What the procedure's @config orders. */
InkSequence *ink_batch_order (GimpProcedureConfig *config, GError **error);
