#include "settings/ink-record.h"

#define SETTINGS "settings"
#define OUTPUT "output"

GKeyFile *
ink_record_new (int version)
{
  GKeyFile *record = g_key_file_new ();

  g_key_file_set_integer (record, INK_RECORD_HEAD, "version", version);
  return record;
}

/* A copy with groups and keys in lower case, and no space after values. */
static GKeyFile *
normalize (GKeyFile *typed)
{
  GKeyFile      *record = g_key_file_new ();
  g_auto (GStrv) groups = g_key_file_get_groups (typed, NULL);

  for (char **group = groups; *group; group++)
    {
      g_auto (GStrv)   keys        = g_key_file_get_keys (typed, *group, NULL, NULL);
      g_autofree char *lower_group = g_ascii_strdown (*group, -1);

      for (char **key = keys; *key; key++)
        {
          g_autofree char *lower_key = g_ascii_strdown (*key, -1);
          g_autofree char *value     = g_key_file_get_value (typed, *group, *key, NULL);

          g_key_file_set_value (record, lower_group, lower_key, g_strchomp (value));
        }
    }
  return record;
}

GKeyFile *
ink_record_parse (const char *text, gsize length, int newest, GError **error)
{
  g_autoptr (GKeyFile) typed = g_key_file_new ();
  const gsize          mark  = length >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;

  if (memchr (text, 0, length))
    {
      ink_fail (error, INK_ERROR_SETTINGS, _ ("It is not UTF-8 text. If it is saved as UTF-16, save it as UTF-8."));
      return NULL;
    }

  /* Names and values are plain letters, so the encoding of a comment does not matter. */
  g_autofree char *valid = g_strdelimit (g_utf8_make_valid (text + mark, length - mark), "\r", '\n');

  if (! g_key_file_load_from_data (typed, valid, -1, G_KEY_FILE_NONE, error))
    return NULL;

  g_autoptr (GKeyFile) record  = normalize (typed);
  const int            version = g_key_file_get_integer (record, INK_RECORD_HEAD, "version", NULL);

  if (version < 1 && g_key_file_has_key (record, INK_RECORD_HEAD, "version", NULL))
    ink_fail (error, INK_ERROR_SETTINGS,
              _ ("Its “version” is not a plain number. Write version=1, with no quotation marks."));
  else if (version < 1)
    ink_fail (error, INK_ERROR_SETTINGS, _ ("It has no “version” line under “[inkpass]”."));
  else if (version > newest)
    ink_fail (error, INK_ERROR_SETTINGS, _ ("It has format version %d, which needs a newer Inkpass."), version);
  else
    return g_steal_pointer (&record);
  return NULL;
}

void
ink_record_put_group (GKeyFile *record, const char *group, const InkSettings *settings, InkStage first,
                      gboolean look_only)
{
  for (const InkSetting *setting = settings->items; setting < settings->items + settings->count; setting++)
    if ((! look_only || ! setting->param->per_picture) && setting->param->stage >= first &&
        setting->param->stage != INK_STAGE_OUTPUT && setting->param->holds != INK_HOLDS_FILE)
      {
        g_autofree char *value = ink_setting_format (setting);

        g_key_file_set_string (record, group, setting->param->name, value);
      }
}

void
ink_record_put_settings (GKeyFile *record, const InkSettings *settings, gboolean look_only)
{
  g_key_file_set_string (record, INK_RECORD_HEAD, "style", settings->schema->name);
  ink_record_put_group (record, SETTINGS, settings, INK_STAGE_SCENE, look_only);
}

static gboolean
is_stored_output (const InkParam *param)
{
  return param->stage == INK_STAGE_OUTPUT && param->holds != INK_HOLDS_FILE;
}

void
ink_record_put_output (GKeyFile *record, const InkSettings *settings)
{
  for (const InkSetting *setting = settings->items; setting < settings->items + settings->count; setting++)
    if (is_stored_output (setting->param))
      {
        g_autofree char *value = ink_setting_format (setting);

        g_key_file_set_string (record, OUTPUT, setting->param->name, value);
      }
}

void
ink_record_get_output (GKeyFile *record, InkSettings *settings)
{
  for (const InkSetting *setting = settings->items; setting < settings->items + settings->count; setting++)
    {
      g_autofree char *value = g_key_file_get_string (record, OUTPUT, setting->param->name, NULL);

      if (value && is_stored_output (setting->param))
        ink_param_parse (setting->param, value, setting->value, NULL);
    }
}

gboolean
ink_record_get_settings (GKeyFile *record, InkSettings *settings, GError **error)
{
  g_autofree char *style = g_key_file_get_string (record, INK_RECORD_HEAD, "style", NULL);

  if (! style)
    return ink_fail (error, INK_ERROR_SETTINGS, _ ("It has no “style” line under “[inkpass]”."));
  if (g_ascii_strcasecmp (style, settings->schema->name) != 0)
    return ink_fail (error, INK_ERROR_SETTINGS, _ ("It is for the style “%s”, not “%s”."), style,
                     settings->schema->name);
  if (! g_key_file_has_group (record, SETTINGS))
    return ink_fail (error, INK_ERROR_SETTINGS, _ ("It has no lines under “[settings]”."));

  return ink_record_get_group (record, SETTINGS, settings, error);
}

gboolean
ink_record_get_group (GKeyFile *record, const char *group, InkSettings *settings, GError **error)
{
  g_auto (GStrv) keys = g_key_file_get_keys (record, group, NULL, NULL);

  for (char **key = keys; key && *key; key++)
    {
      g_autofree char *value = g_key_file_get_string (record, group, *key, error);

      const InkSetting *setting = value ? ink_settings_find (settings, *key, error) : NULL;

      /* Spaces at the end and carriage returns would not survive being written and read again. */
      if (value)
        g_strchomp (g_strdelimit (value, "\r", ' '));

      /* Someone else's file must not make us write one, or read one. */
      if (! setting ||
          (setting->param->holds != INK_HOLDS_FILE && ! ink_param_parse (setting->param, value, setting->value, error)))
        return FALSE;
    }
  return TRUE;
}
