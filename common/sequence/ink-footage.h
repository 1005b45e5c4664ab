/* Where the frames of a shot come from: numbered renders, one still, or a model on a turntable. */
#pragma once

#include "sequence/ink-frames.h"
#include "sources/passes/ink-render.h"
#include "styles/ink-style.h"

/* Reads loose images as well as EXR, which only the plug-in can. */
#define INK_FRAMES_A_SECOND 25

typedef gboolean (*InkReadFunc) (InkRender *render, const char *const *files, const InkRenderParams *params,
                                 GError **error);

typedef struct _InkFootage InkFootage;

/* Fails if @inputs do not suit @style, or no file fits their pattern. Nothing is read yet. Its sources point to @shot.
 */
InkFootage *ink_footage_new (const char *const *inputs, const InkStyle *style, InkReadFunc read, InkShot *shot,
                             GError **error);
void        ink_footage_free (InkFootage *footage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkFootage, ink_footage_free)

/* Those of opening a render or viewing a model. NULL if the style has them itself. */
InkSettings *ink_footage_settings (const InkFootage *footage);

const InkFrames *ink_footage_frames (const InkFootage *footage);

gboolean ink_footage_is_model (const InkFootage *footage);

/* The size of a model's frames. */
InkRect ink_footage_view_size (const InkFootage *footage, const InkSettings *drawing);

/* All that a frame's source is made from, as it was found at the first call. A model is read for this, a render not. */
const InkReads *ink_footage_reads (InkFootage *footage, int frame, const InkSettings *drawing, const InkJob *job);

/* Numbered meshes are all seen through one camera, which frames the room that they take together. This adds that room
 * to @sum. */
void ink_footage_hash_extent (InkFootage *footage, GChecksum *sum, const InkJob *job);

/* A model is turned by @angle, unless the style does that itself. What the passes hold in the first render that shows
 * something is taken to hold for all. */
InkSource *ink_footage_source (InkFootage *footage, int frame, double angle, const InkSettings *drawing,
                               const InkJob *job, GError **error);

/* Whether the passes of such a source show no shape at all. */
gboolean ink_footage_is_blank (const InkSource *source);
