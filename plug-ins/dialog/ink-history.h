/* Undo and redo in a dialog, by Ctrl+Z and Ctrl+Shift+Z. All that one click, drag or key changes is one step. */
#pragma once

#include <gtk/gtk.h>

typedef struct _InkHistory InkHistory;

InkHistory *ink_history_new (GtkWindow *window);
void        ink_history_free (InkHistory *history);

/* Follows a property of @object, or for NULL all that can be set. What they hold now is where undoing ends, so call
 * this before the user can change anything. */
void ink_history_watch (InkHistory *history, gpointer object, const char *property);
