/* Notes what a finished frame was made from, in a hidden folder beside it. See docs/formats.md. */
#pragma once

#include <glib.h>

/* Whether the file at @path is the one that was written for @fingerprint. */
gboolean ink_stamp_holds (const char *path, const char *fingerprint);

/* Without its stamp a frame is only drawn again, so this cannot fail. */
void ink_stamp_write (const char *path, const char *fingerprint);
