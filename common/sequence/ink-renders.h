/* The renders of a shot. The next one is read while the last is drawn. */
#pragma once

#include "base/ink-hashes.h"
#include "sequence/ink-frames.h"
#include "sources/passes/ink-render-files.h"

typedef struct _InkRenders InkRenders;

/* All that it is given must outlast it. A file that is read ahead is in @hashes before it is read, so that a change in
 * between cannot pass for being up to date. */
InkRenders *ink_renders_new (const InkFrames *frames, const InkRenderParams *params, InkLoadFunc load,
                             InkHashes *hashes);
void        ink_renders_free (InkRenders *renders);

/* Notes the files of @frame. */
void ink_renders_note (InkRenders *renders, int frame, InkReads *reads);

/* Whether only an InkLoadFunc can read one of those. A manifest is no pass. */
gboolean ink_renders_are_foreign (const InkReads *reads);

/* Starts to read @frame, whose @reads those are, in the hope that it will be asked for next. */
void ink_renders_expect (InkRenders *renders, int frame, const InkReads *reads, guint roles, const InkJob *job);

/* With the passes in @roles, which are the same in each call. What they hold in the first render that shows something
 * is taken to hold for all. @shot may be NULL. */
InkSource *ink_renders_source (InkRenders *renders, int frame, guint roles, InkShot *shot, const InkJob *job,
                               GError **error);

/* Whether the passes of a source show no shape at all. */
gboolean ink_renders_is_blank (const InkSource *source);
