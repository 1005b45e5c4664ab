/* Where a sequence's frames go: numbered files, or a reel. */
#pragma once

#include "output/ink-reel.h"
#include "output/ink-stamp.h"
#include "sequence/ink-sequence.h"

typedef struct
{
  InkSequence *sequence;
  char        *output;  /* A path or a pattern; empty for layers that are not saved. */
  gboolean     gathers; /* All frames go on the reel, and not each into a file. */
  InkReel     *reel;    /* Or NULL. */
  gboolean     layered; /* That is GIMP's, which only the caller's thread may touch. */
  InkRect      size;    /* Of the frames on it; empty while it has none. */
} InkFrameWriter;

/* These take an @output as for ink_file_expand(). The first tells whether it needs GIMP's layers, and the second
 * whether it has room for one picture only. */
gboolean ink_frame_writer_needs_layers (const char *output);
gboolean ink_frame_writer_takes_one (const char *output);

/* Checks the format, makes the folder, and sees that no input is in danger. @layers may be NULL unless it needs them.
 */
gboolean ink_frame_writer_open (InkFrameWriter *writer, InkSequence *sequence, const char *output, InkReel *layers,
                                const InkJob *job, GError **error);

/* Without an output, the layers are left alone. */
void ink_frame_writer_clear (InkFrameWriter *writer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkFrameWriter, ink_frame_writer_clear)

/* What lies at @path, which is one of its files. */
InkFileState ink_frame_writer_state (const InkFrameWriter *writer, const char *path, const char *fingerprint);

/* These write a file whole or not at all, and stamp it with @fingerprint. Unless the sequence is to overwrite, they
 * fail with INK_ERROR_KEPT where somebody's work is in the way. If the writer gathers, the first only adds to the reel,
 * and the second saves that. */
gboolean ink_frame_writer_add (InkFrameWriter *writer, int frame, const InkDrawing *drawing, const char *fingerprint,
                               const InkJob *job, GError **error);
gboolean ink_frame_writer_save (InkFrameWriter *writer, const char *fingerprint, GError **error);
