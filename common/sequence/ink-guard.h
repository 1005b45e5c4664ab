/* Keeps a sequence from writing over its inputs, or where a new file would become one. Files and folders are told apart
 * by their identity on the disk, so links and other spellings of a path make no difference. */
#pragma once

#include "base/ink-reads.h"

typedef struct _InkGuard InkGuard;

InkGuard *ink_guard_new (void);
void      ink_guard_free (InkGuard *guard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkGuard, ink_guard_free)

void ink_guard_add_reads (InkGuard *guard, const InkReads *reads);

/* All names that fit it, as for ink_numbering_read(). */
void ink_guard_add_pattern (InkGuard *guard, const char *pattern);

/* Fails if @path, whose folder exists, must not be written. */
gboolean ink_guard_check (const InkGuard *guard, const char *path, GError **error);
