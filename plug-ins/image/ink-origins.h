/* The files that an image was opened from. A scan's path often holds a patient's name, so the image keeps only hashes,
 * and the user's own profile says where the files lie. See docs/formats.md. */
#pragma once

#include <libgimp/gimp.h>

#define INK_PARASITE_SOURCE "inkpass-source"

/* Notes a file or a folder in the record of an image's source, and in the profile. Callable from any thread. */
void ink_origins_note (GKeyFile *record, guint number, const char *path);

/* The path of the image's first file. Fails unless the profile knows it, and it still holds what was opened. */
char *ink_origins_find (GimpImage *image, GError **error);

/* Moves the addresses that version 1 stored in an image to the profile. */
void ink_origins_migrate (GimpImage *image);
