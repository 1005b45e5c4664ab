#include "settings/ink-settings.h"

InkSettings *
ink_settings_new (const InkSchema *schema)
{
  InkSettings       *settings = g_new0 (InkSettings, 1);
  GArray            *items    = g_array_new (FALSE, FALSE, sizeof (InkSetting));
  g_autoptr (GError) error    = NULL;

  settings->schema = schema;
  settings->values = schema->fixed ? g_memdup2 (schema->fixed, schema->size) : g_malloc0 (schema->size);
  for (const InkParamTable *table = schema->tables; table->params; table++)
    for (const InkParam *param = table->params; param->name; param++)
      {
        const InkSetting item = { param, (char *) settings->values + table->offset + param->offset };

        ink_param_parse (param, param->initial, item.value, &error);
        g_assert_no_error (error);
        g_array_append_val (items, item);
      }
  settings->count = items->len;
  settings->items = (InkSetting *) g_array_free (items, FALSE);
  ink_settings_parse (settings, schema->defaults, &error);
  g_assert_no_error (error);
  return settings;
}

InkSettings *
ink_settings_copy (const InkSettings *settings)
{
  InkSettings *copy = ink_settings_new (settings->schema);

  for (int i = 0; i < copy->count; i++)
    ink_setting_assign (&copy->items[i], &settings->items[i]);
  return copy;
}

void
ink_settings_free (InkSettings *settings)
{
  if (! settings)
    return;
  for (int i = 0; i < settings->count; i++)
    if (settings->items[i].param->type == INK_PARAM_TEXT)
      g_free (*(char **) settings->items[i].value);
  g_free (settings->items);
  g_free (settings->values);
  g_free (settings);
}

const InkSetting *
ink_settings_find (const InkSettings *settings, const char *name, GError **error)
{
  for (int i = 0; i < settings->count; i++)
    if (g_ascii_strcasecmp (settings->items[i].param->name, name) == 0)
      return &settings->items[i];

  g_autoptr (GString) names = g_string_new (NULL);

  for (int i = 0; i < settings->count; i++)
    g_string_append_printf (names, "%s%s", i ? ", " : "", settings->items[i].param->name);
  ink_fail (error, INK_ERROR_SETTINGS, _ ("There is no setting called “%s”. Use one of: %s."), name, names->str);
  return NULL;
}

gboolean
ink_settings_set (InkSettings *settings, const char *name, const char *text, GError **error)
{
  const InkSetting *item = ink_settings_find (settings, name, error);

  return item && ink_param_parse (item->param, text, item->value, error);
}

/* On Windows a backslash parts folders, and escapes only a space or a quotation mark. */
static char *
with_paths_kept (const char *line)
{
  GString *kept  = g_string_new (NULL);
  char     quote = 0;

  for (const char *at = line; *at; g_string_append_c (kept, *at++))
    if (G_DIR_SEPARATOR == '\\' && *at == '\\' && quote != '\'')
      {
        g_string_append_c (kept, '\\');
        at += at[1] && strchr (quote ? "\"" : " '\"", at[1]);
      }
    else if (quote ? *at == quote : *at == '\'' || *at == '"')
      quote = quote ? '\0' : *at;
  return g_string_free (kept, FALSE);
}

GStrv
ink_settings_split (const char *text, GError **error)
{
  const char      *start = ! text ? "" : g_str_has_prefix (text, "\xef\xbb\xbf") ? text + 3 : text;
  g_autofree char *line  = g_strstrip (g_strdelimit (g_utf8_make_valid (start, -1), "\r", ' '));
  g_autofree char *kept  = with_paths_kept (line);
  g_auto (GStrv)   pairs = NULL;

  if (! g_utf8_validate (start, -1, NULL))
    {
      ink_fail (error, INK_ERROR_SETTINGS, _ ("The settings “%s” are not UTF-8 text. Save or type them as UTF-8."),
                line);
      return NULL;
    }
  if (! *line)
    return g_new0 (char *, 1);
  if (! g_shell_parse_argv (kept, NULL, &pairs, NULL))
    {
      ink_fail (error, INK_ERROR_SETTINGS,
                _ ("The settings “%s” cannot be read. Write name=value pairs, and close every quotation mark."), line);
      return NULL;
    }
  for (char **pair = pairs; *pair; pair++)
    if (! strchr (*pair, '='))
      {
        ink_fail (error, INK_ERROR_SETTINGS,
                  _ ("“%s” in the settings has no value. Write name=value, with no space around the equals sign."),
                  *pair);
        return NULL;
      }
  return g_steal_pointer (&pairs);
}

gboolean
ink_settings_parse (InkSettings *settings, const char *text, GError **error)
{
  g_auto (GStrv) pairs = ink_settings_split (text, error);

  for (char **pair = pairs; pair && *pair; pair++)
    {
      g_auto (GStrv) parts = g_strsplit (*pair, "=", 2);

      if (! ink_settings_set (settings, parts[0], parts[1], error))
        return FALSE;
    }
  return pairs != NULL;
}

char *
ink_settings_to_text (const InkSettings *settings, InkStage stage)
{
  GString *text = g_string_new (NULL);

  for (int i = 0; i < settings->count; i++)
    if (settings->items[i].param->stage <= stage)
      ink_setting_append (&settings->items[i], text);
  return g_string_free (text, FALSE);
}

char *
ink_settings_changes (const InkSettings *settings, const InkSettings *before)
{
  GString *text = g_string_new (NULL);

  for (int i = 0; i < settings->count; i++)
    if (! ink_setting_equal (&settings->items[i], &before->items[i]))
      ink_setting_append (&settings->items[i], text);
  return g_string_free (text, FALSE);
}

void
ink_settings_reset_look (InkSettings *settings)
{
  g_autoptr (InkSettings) defaults = ink_settings_new (settings->schema);

  for (int i = 0; i < settings->count; i++)
    if (! settings->items[i].param->per_picture)
      ink_setting_assign (&settings->items[i], &defaults->items[i]);
}

gboolean
ink_settings_same_look (const InkSettings *a, const InkSettings *b)
{
  for (int i = 0; i < a->count; i++)
    if (! a->items[i].param->per_picture && ! ink_setting_equal (&a->items[i], &b->items[i]))
      return FALSE;
  return TRUE;
}

gboolean
ink_settings_applies (const InkSettings *settings, const InkParam *param)
{
  if (! param->only_if)
    return TRUE;

  g_auto (GStrv)    words = g_strsplit_set (param->only_if, "=|", -1);
  const InkSetting *other = ink_settings_find (settings, words[0], NULL);
  g_autofree char  *value = ink_setting_format (other);

  return g_strv_contains ((const char *const *) words + 1, value) && ink_settings_applies (settings, other->param);
}

char *
ink_setting_format (const InkSetting *setting)
{
  return ink_param_format (setting->param, setting->value);
}

gboolean
ink_setting_equal (const InkSetting *a, const InkSetting *b)
{
  g_autofree char *first  = ink_setting_format (a);
  g_autofree char *second = ink_setting_format (b);

  return g_str_equal (first, second);
}

void
ink_setting_assign (const InkSetting *to, const InkSetting *from)
{
  g_autofree char *text = ink_setting_format (from);

  ink_param_parse (to->param, text, to->value, NULL);
}

void
ink_setting_append (const InkSetting *setting, GString *text)
{
  g_autofree char *value  = ink_setting_format (setting);
  g_autofree char *quoted = setting->param->type == INK_PARAM_TEXT ? g_shell_quote (value) : NULL;

  g_string_append_printf (text, "%s%s=%s", text->len ? " " : "", setting->param->name, quoted ? quoted : value);
}

void
ink_settings_forget_picture (InkSettings *settings)
{
  g_autoptr (InkSettings) defaults = ink_settings_new (settings->schema);

  for (int i = 0; i < settings->count; i++)
    if (settings->items[i].param->per_picture &&
        (settings->items[i].param->stage < INK_STAGE_PLACE || settings->items[i].param->holds))
      ink_setting_assign (&settings->items[i], &defaults->items[i]);
}
