/* Notes that Inkpass wrote a file, and from what, in a hidden folder beside it. See docs/formats.md.
 * A fingerprint is a word without spaces that stands for all that a file was made from. */
#pragma once

#include <glib.h>

typedef enum
{
  INK_FILE_ABSENT,
  INK_FILE_CURRENT,   /* As Inkpass wrote it for this fingerprint. */
  INK_FILE_STALE,     /* As Inkpass wrote it for another; or cut off since. */
  INK_FILE_RETOUCHED, /* Written for this fingerprint, and changed since. */
  INK_FILE_EDITED,    /* Written for another, and changed since. */
  INK_FILE_FOREIGN,   /* It has no stamp. */
  INK_FILE_NEWER,     /* Its stamp is of a later version. */
} InkFileState;

InkFileState ink_stamp_check (const char *path, const char *fingerprint);

/* Whether replacing such a file loses nobody's work. */
static inline gboolean
ink_stamp_is_replaceable (InkFileState state)
{
  return state == INK_FILE_ABSENT || state == INK_FILE_CURRENT || state == INK_FILE_STALE;
}

/* Whether @path has a stamp at all, with or without a file. */
gboolean ink_stamp_exists (const char *path);

/* The folder that holds the stamp of @path. */
char *ink_stamp_folder (const char *path);

/* Call the first before @content takes the place of the file at @path, and the second after it. In between, the stamp
 * vouches for both, so a job may be killed at any time. The folder must exist. */
gboolean ink_stamp_announce (const char *path, const char *fingerprint, GBytes *content, GError **error);
void     ink_stamp_confirm (const char *path);

void ink_stamp_remove (const char *path);
