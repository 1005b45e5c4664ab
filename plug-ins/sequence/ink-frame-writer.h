/* Where a sequence's frames go: numbered files, or the layers of one image, which may be saved. */
#pragma once

#include "output/ink-stamp.h"
#include "sequence/ink-sequence.h"

#include <libgimp/gimp.h>

typedef struct
{
  InkSequence *sequence;
  char        *output; /* A path or a pattern; empty for an image that is only returned. */
  gboolean     layered;
  GimpImage   *image; /* Once it has a frame. */
} InkFrameWriter;

/* Checks the format, makes the folder, and sees that no input is in danger. @output is as for ink_file_expand(). */
gboolean ink_frame_writer_open (InkFrameWriter *writer, InkSequence *sequence, const char *output, const InkJob *job,
                                GError **error);

/* Leaves the image alone. */
void ink_frame_writer_clear (InkFrameWriter *writer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkFrameWriter, ink_frame_writer_clear)

/* What lies at @path, which is one of its files. */
InkFileState ink_frame_writer_state (const InkFrameWriter *writer, const char *path, const char *fingerprint);

/* These write a file whole or not at all, and stamp it with @fingerprint. Unless the sequence is to overwrite, they
 * fail with INK_ERROR_KEPT where somebody's work is in the way. The first makes a layer in place of a file if the
 * writer is layered, and the second saves the image of those. */
gboolean ink_frame_writer_add (InkFrameWriter *writer, int frame, const InkDrawing *drawing, const char *fingerprint,
                               const InkJob *job, GError **error);
gboolean ink_frame_writer_save (const InkFrameWriter *writer, const char *fingerprint, GError **error);
