/* The files that users name. */
#pragma once

#include "base/ink-reads.h"

/* The path that a user's or a script's @name stands for. A leading "~/" is the home folder, and a "file:" URI can spell
 * a name that is not UTF-8. Any other text stays as it is. */
char *ink_file_expand (const char *name);

/* The reverse: UTF-8 text that stands for @path. */
char *ink_file_spell (const char *path);

/* Fails, naming the file, if it is missing, a folder or empty. */
gboolean ink_file_check (const char *path, GError **error);

/* Its content, mapped, after that check. The second leaves out a byte-order mark, and refuses UTF-16. */
GBytes *ink_file_read (const char *path, GError **error);
GBytes *ink_file_read_text (const char *path, GError **error);

/* Whether @bytes are text as Notepad saves it under "Unicode". */
gboolean ink_file_is_utf16 (GBytes *bytes);

/* Whether @bytes begin like a PNG or a JPEG, but lack its end. */
gboolean ink_file_is_cut_picture (GBytes *bytes);

/* Whether the name ends in one of @extensions, such as "nii,nii.gz", in any letter case. */
gboolean ink_file_has_extension (const char *path, const char *extensions);

/* The same for all names that differ only in letter case, or in how their accents are encoded. */
char *ink_file_fold_name (const char *name);

/* The file that @owner refers to as @name. Such a name may come from a system that has other folders and slashes and
 * ignores letter case, so if there is no such file, one of that name beside @owner will do. NULL if there is none.
 * The file and the search are noted in @reads, which may be NULL. */
char *ink_file_find_companion (const char *owner, const char *name, InkReads *reads);

/* The name without its folder and its extension, of which a last ".gz" is a part. */
char *ink_file_stem (const char *path);

/* A text that is the same for all paths that lead to one file or folder; NULL if there is none. */
char *ink_file_identity (const char *path);

/* Whether two names in one folder, or two whole paths, are the same to this system. Windows ignores letter case. */
gboolean ink_file_same_name (const char *one, const char *other);

/* The paths of a folder's files or folders, but for hidden ones, in natural order: "2" comes before "10". */
GPtrArray *ink_file_list (const char *folder);
GPtrArray *ink_file_list_folders (const char *folder);
