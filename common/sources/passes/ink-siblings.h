/* Finds the other passes of the same render. */
#pragma once

#include "base/ink-reads.h"

/* The files beside @path that are named like it but for the pass, with the same frame number: for each role that @path
 * does not have, the one that is likely the best. */
GStrv ink_siblings_find (const char *path);

/* The same for many files, whose folders are each listed only once. */
typedef struct _InkSiblings InkSiblings;

InkSiblings *ink_siblings_new (void);
void         ink_siblings_free (InkSiblings *siblings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkSiblings, ink_siblings_free)

/* Notes the siblings of @path in @reads, and the names that would be taken for more. */
void ink_siblings_note (InkSiblings *siblings, const char *path, InkReads *reads);
