/* Looks by name: a style's own, and the user's, which are files in @folder/STYLE/. Letter case does not matter. */
#pragma once

#include "settings/ink-settings.h"

/* In GIMP's profile: the user's own. */
#define INK_PRESET_FOLDER "inkpass" G_DIR_SEPARATOR_S "presets"

#define INK_PRESET_SUFFIX ".inkpass"
#define INK_PRESET_VERSION 1

/* The style's own preset called @name, or NULL. */
const InkPreset *ink_presets_built_in (const InkSchema *schema, const char *name);

/* The names of the style's own presets, then the user's, sorted. */
GStrv ink_presets_list (const InkSchema *schema, const char *folder);

/* The file of the user's preset @name, or NULL if there is none. */
char *ink_presets_find_file (const InkSchema *schema, const char *folder, const char *name);

/* Gives @settings the look of a preset. @name may also be the path of a preset file. */
gboolean ink_presets_apply (InkSettings *settings, const char *folder, const char *name, GError **error);

/* Saves the look of @settings as the user's preset @name, in place of any that has that name. */
gboolean ink_presets_save (const InkSettings *settings, const char *folder, const char *name, GError **error);

gboolean ink_presets_delete (const InkSchema *schema, const char *folder, const char *name, GError **error);

/* A preset file anywhere, to share. A failed write leaves an existing file as it was. */
gboolean ink_presets_read_file (InkSettings *settings, const char *path, GError **error);
gboolean ink_presets_write_file (const InkSettings *settings, const char *path, GError **error);

/* The name that the preset file at @path goes by. */
char *ink_presets_name_of_file (const char *path);

/* Whether @name ends as that of a preset file does. */
gboolean ink_presets_is_file (const char *name);

/* The steps of those above, for presets that are not one style's: the file to read for @name, and to write; its
 * content; and the failure for one that cannot be used. */
char     *ink_presets_locate (const InkSchema *schema, const char *folder, const char *name, GError **error);
char     *ink_presets_make_place (const InkSchema *schema, const char *folder, const char *name, GError **error);
GKeyFile *ink_presets_read_record (const char *path, GError **error);
gboolean  ink_presets_refuse (const char *path, const GError *cause, GError **error);
