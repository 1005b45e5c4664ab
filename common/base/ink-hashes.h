/* Hashes of the content of files. */
#pragma once

#include <glib.h>

/* The SHA-256, in hexadecimal, of the files at @paths one after the other. What cannot be read counts as empty. */
char *ink_hash_files (const char *const *paths, guint count);

/* Remembers that of each file as it was when first asked. Any thread may ask. */
typedef struct _InkHashes InkHashes;

InkHashes  *ink_hashes_new (void);
void        ink_hashes_free (InkHashes *hashes);
const char *ink_hashes_get (InkHashes *hashes, const char *path);
