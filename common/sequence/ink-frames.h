/* Which frames a shot's inputs make, and the files that are named for each. No file is read. */
#pragma once

#include "sequence/ink-numbering.h"

typedef struct
{
  GPtrArray *series;   /* InkSeries, one for each pass or model. */
  GPtrArray *patterns; /* Those among the inputs. */
  gboolean   numbered; /* Else all frames have the same files. */
  int        first, last;

  /* Private. */
  GArray *present; /* The frames that have a file, in order. */
} InkFrames;

/* @inputs are names as for ink_file_expand(): patterns and stills, or a list for ink_grouping_sort(). The first pattern
 * sets the shot's frames. Fails if no file fits one. */
InkFrames *ink_frames_new (const char *const *inputs, GError **error);
void       ink_frames_free (InkFrames *frames);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkFrames, ink_frames_free)

/* The first frame from @frame on that is due, or G_MAXINT. A list may skip frames, but a gap in a pattern is a fault.
 */
int ink_frames_from (const InkFrames *frames, int frame);

/* The first frame after @frame that has a numbered file, or G_MAXINT. */
int ink_frames_next_file (const InkFrames *frames, int frame);

GStrv ink_frames_files (const InkFrames *frames, int frame);

/* Where the first of the sorted @numbers lies that is above @frame; or their count. */
guint ink_frames_index_after (const GArray *numbers, int frame);
