/* Draws the frames of a shot, each the same whichever others are drawn. */
#pragma once

#include "sequence/ink-footage.h"
#include "sequence/ink-guard.h"

typedef struct
{
  int      first, last, step; /* -1 for the shot's own. */
  int      method;
  double   turn, boil;
  int      hold, part, parts;
  gboolean overwrite;
} InkSequenceParams;

extern const InkSchema ink_sequence_schema;

typedef struct
{
  const char        *style, *preset, *preset_folder;
  const char *const *inputs;
  const InkSettings *own;  /* Of the schema above. */
  const char        *text; /* Sets those, the style's, and those of the view or of opening a render. */
  InkLoadFunc        load; /* May be NULL. */
  gboolean one_picture;    /* The output has room for no more. Unless the inputs or the settings name frames, it is a
                              still, as a filter draws it. */
} InkSequenceOrder;

typedef struct _InkSequence InkSequence;

InkSequence *ink_sequence_new (const InkSequenceOrder *order, GError **error);
void         ink_sequence_free (InkSequence *sequence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkSequence, ink_sequence_free)

/* The numbers of the frames that were ordered, as ints: those of this part, and those of all parts. */
const GArray *ink_sequence_frames (const InkSequence *sequence);
const GArray *ink_sequence_all_frames (const InkSequence *sequence);

const InkSequenceParams *ink_sequence_params (const InkSequence *sequence);

const InkSettings *ink_sequence_settings (const InkSequence *sequence);

/* Whether it shows a mesh or a volume, and so has a view. */
gboolean ink_sequence_is_turntable (const InkSequence *sequence);

/* Whether its first render has a file that only an InkLoadFunc can read. */
gboolean ink_sequence_is_foreign (InkSequence *sequence);

/* Guards all that the shot is made from, and draws nothing. Numbered models have to be read for that, so unless
 * @thorough is set, those are left out that this part has no need of. */
InkGuard *ink_sequence_guard (InkSequence *sequence, gboolean thorough, const InkJob *job);

/* A hash of all that a frame's picture depends on. Of files, only the content counts. */
char *ink_sequence_fingerprint (InkSequence *sequence, int frame, const InkJob *job);

/* A frame with nothing in view is blank paper. Tracked frames are quickest in rising order. For a @glimpse, the frames
 * before are not gone through. Once a job has been canceled, the sequence is only fit to be freed. */
InkDrawing *ink_sequence_draw (InkSequence *sequence, int frame, gboolean glimpse, const InkJob *job, GError **error);
