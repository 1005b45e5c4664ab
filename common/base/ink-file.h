/* The files that users name. */
#pragma once

#include <glib.h>

/* Fails, naming the file, if it is missing, a folder or empty. */
gboolean ink_file_check (const char *path, GError **error);

/* Its content, mapped, after that check. The second leaves out a byte-order mark. */
GBytes *ink_file_read (const char *path, GError **error);
GBytes *ink_file_read_text (const char *path, GError **error);

/* Whether the name ends in one of @extensions, such as "nii,nii.gz", in any letter case. */
gboolean ink_file_has_extension (const char *path, const char *extensions);

/* The file that @owner refers to as @name. Such a name may come from a system that has other folders and slashes and
 * ignores letter case, so if there is no such file, one of that name beside @owner will do. NULL if there is none. */
char *ink_file_find_companion (const char *owner, const char *name);
