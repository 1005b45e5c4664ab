/* The files that an image was opened from. A scan's path often holds a patient's name, so the image keeps only hashes,
 * and the user's own profile says where the files lie. See docs/formats.md. */
#pragma once

#include <libgimp/gimp.h>

#include "settings/ink-settings.h"

#define INK_PARASITE_SOURCE "inkpass-source"

/* Notes a file or a folder in the record of an image's source, and in the profile. Callable from any thread. */
void ink_origins_note (GKeyFile *record, guint number, const char *path);

/* The same for the files that @settings name to be read, and the reverse. One that is not found again is given a path
 * at which reading fails, so that nothing is drawn without it unnoticed. */
void ink_origins_note_settings (GKeyFile *record, const InkSettings *settings);
void ink_origins_recall_settings (GimpImage *image, GKeyFile *record, InkSettings *settings);

/* The paths of the image's files. One that has moved is looked for beside the XCF file, by its name and then by its
 * content. */
GStrv ink_origins_locate (GimpImage *image, GError **error);

/* That of the first, if it still holds what was opened. */
char *ink_origins_find (GimpImage *image, GError **error);

/* Whether @path is one of them. */
gboolean ink_origins_include (GimpImage *image, const char *path);

/* Moves the addresses that version 1 stored in an image to the profile. */
void ink_origins_migrate (GimpImage *image);
