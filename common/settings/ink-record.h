/* The text format of all that Inkpass stores: preset files and the parasites in XCF files. It is a GLib key file
 * whose [inkpass] group holds a version, and the style if it has a [settings] group. See docs/formats.md. */
#pragma once

#include "settings/ink-settings.h"

#define INK_RECORD_HEAD "inkpass"

GKeyFile *ink_record_new (int version);

/* Reads @length bytes, and refuses a version after @newest. Groups and keys come back in lower case. */
GKeyFile *ink_record_parse (const char *text, gsize length, int newest, GError **error);

/* Stores the style and its settings: all that make the drawing, or only those that make a look. */
void ink_record_put_settings (GKeyFile *record, const InkSettings *settings, gboolean look_only);

/* Stores how a drawing was last put out, but not to which file. Getting passes over what it cannot use. */
void ink_record_put_output (GKeyFile *record, const InkSettings *settings);
void ink_record_get_output (GKeyFile *record, InkSettings *settings);

/* Applies the stored settings. A record of another style is an error. */
gboolean ink_record_get_settings (GKeyFile *record, InkSettings *settings, GError **error);

/* The same for the keys of one @group alone. Putting leaves out the stages before @first. */
void     ink_record_put_group (GKeyFile *record, const char *group, const InkSettings *settings, InkStage first,
                               gboolean look_only);
gboolean ink_record_get_group (GKeyFile *record, const char *group, InkSettings *settings, GError **error);
