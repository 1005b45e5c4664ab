#include "settings/ink-script.h"

/* Script-Fu cannot read a literal of more than about 1,000 bytes. */
#define LONGEST_LITERAL 800

void
ink_script_append_string (GString *script, const char *text)
{
  const gboolean is_long = strlen (text) > LONGEST_LITERAL;
  gsize          length  = 0;

  g_string_append (script, is_long ? "(string-append \"" : "\"");
  for (const char *at = text; *at; at++, length++)
    {
      const gboolean within_character = (*at & 0xc0) == 0x80;

      if (length >= LONGEST_LITERAL && ! within_character)
        {
          g_string_append (script, "\" \"");
          length = 0;
        }
      if (*at == '"' || *at == '\\')
        g_string_append_c (script, '\\');
      g_string_append_c (script, *at);
    }
  g_string_append (script, is_long ? "\")" : "\"");
}

static char *
changes_from (const InkPreset *preset, const InkSettings *settings)
{
  g_autoptr (InkSettings) base    = ink_settings_new (settings->schema);
  GString                *changes = g_string_new (NULL);

  ink_settings_parse (base, preset->settings, NULL);
  for (int i = 0; i < settings->count; i++)
    if (! ink_setting_equal (&settings->items[i], &base->items[i]))
      ink_setting_append (&settings->items[i], changes);
  return g_string_free (changes, FALSE);
}

void
ink_script_append_settings (GString *script, const InkSettings *settings, const char *indent)
{
  static const InkPreset none[] = { { NULL, NULL, "" }, { NULL } };
  const InkPreset       *best   = settings->schema->presets ? settings->schema->presets : none;
  g_autofree char       *fewest = changes_from (best, settings);

  for (const InkPreset *preset = best + 1; preset->name; preset++)
    {
      g_autofree char *changes = changes_from (preset, settings);

      if (strlen (changes) < strlen (fewest))
        {
          best = preset;
          g_set_str (&fewest, changes);
        }
    }
  if (best->name)
    {
      g_string_append_printf (script, "\n%s#:preset ", indent);
      ink_script_append_string (script, best->name);
    }
  if (*fewest)
    {
      g_string_append_printf (script, "\n%s#:settings ", indent);
      ink_script_append_string (script, fewest);
    }
}
