/* What a reader depends on: the files that it read, and the names that it looked for. Every reader notes both. */
#pragma once

#include <glib.h>

/* What a search compares of a file's name, newly allocated; or NULL for a name that it never takes. */
typedef char *(*InkNameKeyFunc) (const char *name);

/* A new file in @folder would be read too, if @key_of its name is @key. */
typedef struct
{
  char          *folder;
  InkNameKeyFunc key_of;
  char          *key;
} InkSearch;

typedef struct
{
  GPtrArray *files;    /* Paths, each once, in the order of reading. */
  GArray    *searches; /* InkSearch */

  /* Private. */
  GHashTable *known;
} InkReads;

InkReads *ink_reads_new (void);
void      ink_reads_free (InkReads *reads);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkReads, ink_reads_free)

/* These do nothing if @reads is NULL. One thread at a time may call them. */
void ink_reads_add_file (InkReads *reads, const char *path);
void ink_reads_add_search (InkReads *reads, const char *folder, InkNameKeyFunc key_of, const char *key);
