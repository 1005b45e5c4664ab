/* Where the frames of a shot come from: numbered renders, one still, or a model on a turntable. */
#pragma once

#include "sequence/ink-renders.h"
#include "styles/ink-style.h"

typedef struct _InkFootage InkFootage;

/* Fails if @inputs do not suit @style, or no file fits their pattern. Nothing is read yet. @load may be NULL. */
InkFootage *ink_footage_new (const char *const *inputs, const InkStyle *style, InkLoadFunc load, GError **error);
void        ink_footage_free (InkFootage *footage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkFootage, ink_footage_free)

/* Before anything is read: makes its sources the frames of @shot, and not stills. */
void ink_footage_set_shot (InkFootage *footage, InkShot *shot);

/* Those of opening a render or viewing a model. NULL if the style has them itself. */
InkSettings *ink_footage_settings (const InkFootage *footage);

const InkFrames *ink_footage_frames (const InkFootage *footage);

gboolean ink_footage_is_model (const InkFootage *footage);

/* The size of a model's frames. */
InkRect ink_footage_view_size (const InkFootage *footage, const InkSettings *drawing);

/* All that a frame's source is made from, as it was found at the first call. A model is read for this, a render not. */
const InkReads *ink_footage_reads (InkFootage *footage, int frame, const InkSettings *drawing, const InkJob *job);

/* Adds the content of those files to @sum. */
void ink_footage_hash (InkFootage *footage, int frame, const InkSettings *drawing, GChecksum *sum, const InkJob *job);

/* Numbered meshes are all seen through one camera, which frames the room that they take together. This adds that room
 * to @sum. */
void ink_footage_hash_extent (InkFootage *footage, GChecksum *sum, const InkJob *job);

/* A model is turned by @angle, unless the style does that itself. */
InkSource *ink_footage_source (InkFootage *footage, int frame, double angle, const InkSettings *drawing,
                               const InkJob *job, GError **error);

/* Says which source will probably be asked for next. */
void ink_footage_expect (InkFootage *footage, int frame, const InkJob *job);
