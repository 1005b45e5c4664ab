/* What the user has done to a drawing's group, so that a drawing in memory can be shown as it would look there. */
#pragma once

#include <libgimp/gimp.h>

#include "drawing/ink-drawing.h"

/* Shared by reference, and not changed once read. */
typedef struct _InkEdits InkEdits;

/* @record is what the group would store now. A part that has been moved, transformed or filtered is taken as the pixels
 * that it shows; but for a @preview of other settings, as if it had not been. */
InkEdits *ink_edits_read (GimpItem *group, GKeyFile *record, gboolean preview);
void      ink_edits_unref (InkEdits *edits);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkEdits, ink_edits_unref)

/* Adds a group with @drawing to @stack. Callable from any thread. */
void ink_edits_apply (const InkEdits *edits, const InkDrawing *drawing, InkDrawing *stack);

/* Adds the names of the layers that are, or hold, the user's pixels. */
void ink_edits_list_pixels (const InkEdits *edits, GPtrArray *names);
