/* What a subprocess needs of the system: ink-child-unix.c forks, and ink-child-windows.c starts this program again. */
#pragma once

#include <glib-object.h>

/* One end of the line between parent and child. */
typedef struct _InkChild InkChild;

/* All that the child does. It prints nowhere, reads numbers with a decimal point, and ends without a word if it
 * crashes. */
typedef void (*InkChildMain) (InkChild *parent, GCallback func);

/* NULL if the system refuses. Of the parent's memory, the child may count on nothing but these two functions. */
InkChild *ink_child_start (InkChildMain serve, GCallback func);
void      ink_child_stop (InkChild *child);

/* Both move all of @size, or fail. */
gboolean ink_child_send (InkChild *other, gconstpointer data, gsize size);
gboolean ink_child_receive (InkChild *other, gpointer data, gsize size);

/* In the child: ends it after so much more of the processor's time. */
void ink_child_limit (guint64 seconds);
