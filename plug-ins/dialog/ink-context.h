/* What a drawing will lie between in its image, so that a preview shows what the image will. */
#pragma once

#include "redraw/ink-edits.h"

/* Shared by reference, and not changed once read. */
typedef struct _InkContext InkContext;

/* For a new drawing on top; or for one that redraws @group, which would then store @record. */
InkContext *ink_context_read (GimpImage *image, GimpItem *group, GKeyFile *record);

/* Both accept NULL. */
InkContext *ink_context_ref (const InkContext *context);
void        ink_context_unref (InkContext *context);

/* The image with @drawing in it. @context may be NULL. Callable from any thread. */
InkDrawing *ink_context_surround (const InkContext *context, const InkDrawing *drawing);
