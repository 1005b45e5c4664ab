/* Rough likenesses of drawings, for a preview to show while a slider or the view is on the move. A render is drawn from
 * coarse passes, and a model is only shaded. One thread at a time may use a drafter. */
#pragma once

#include "styles/ink-stack.h"

typedef struct _InkDrafter InkDrafter;

InkDrafter *ink_drafter_new (void);
void        ink_drafter_free (InkDrafter *drafter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkDrafter, ink_drafter_free)

/* Of what @pipeline, which has that @style, or @easel would draw. NULL if that is about as quick, or if it fails. */
InkDrawing *ink_drafter_draw (InkDrafter *drafter, InkPipeline *pipeline, const InkStyle *style,
                              const InkSource *source, const InkSettings *settings, const InkJob *job);
InkDrawing *ink_drafter_draw_stack (InkDrafter *drafter, InkEasel *easel, const GArray *stack, const InkSource *source,
                                    const InkJob *job);
