/* Lets a child process read files, for libraries that abort, print or loop forever when a file is damaged. */
#pragma once

#include <glib.h>

typedef struct _InkSubprocess InkSubprocess;

/* Runs in the child, with a copy of @data, which is NULL if empty. It must not count on the parent's memory, and take
 * no lock that another thread may hold: no GObject, no GIO. */
typedef GBytes *(*InkSubprocessFunc) (const char *path, GBytes *data);

InkSubprocess *ink_subprocess_new (InkSubprocessFunc func, GBytes *data);
void           ink_subprocess_free (InkSubprocess *subprocess);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkSubprocess, ink_subprocess_free)

/* What the function returns for @path; or NULL if it crashes, or computes for far longer than the file and @bytes of
 * unpacked data can need. One child answers all questions, and is replaced when it dies. */
GBytes *ink_subprocess_ask (InkSubprocess *subprocess, const char *path, guint64 bytes);
