#include "settings/ink-script.h"

void
ink_script_append_string (GString *script, const char *text)
{
  g_autoptr (GString) escaped = g_string_new (text);

  g_string_replace (escaped, "\\", "\\\\", 0);
  g_string_replace (escaped, "\"", "\\\"", 0);
  g_string_append_printf (script, "\"%s\"", escaped->str);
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
