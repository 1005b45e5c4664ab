/* Goes through a sequence's frames: draws those that are due, keeps other people's work, and reports on both. Each
 * frame is written while the next is drawn. */
#pragma once

#include "sequence/ink-frame-writer.h"
#include "sequence/ink-progress.h"

/* @output and @layers are as for ink_frame_writer_open(). Fails if any frame did, or any file was in the way. If @work
 * is canceled, what has been drawn is still written, but an unfinished animation is not. */
gboolean ink_batch_run (InkSequence *sequence, const char *output, InkReel *layers, InkProgress *progress,
                        const InkJob *work, GError **error);
