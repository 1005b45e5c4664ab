/* Writes settings as Script-Fu. */
#pragma once

#include "settings/ink-settings.h"

/* Appends @text as a Scheme string, in which it stays text whatever it holds. */
void ink_script_append_string (GString *script, const char *text);

/* Appends the #:preset and #:settings arguments that give @settings, each on a line that starts with @indent. The
 * preset is the built-in one that leaves the least to say, so the script works for anyone. */
void ink_script_append_settings (GString *script, const InkSettings *settings, const char *indent);
