#include "settings/ink-param.h"

#include <pango/pango.h>

char *
ink_choice_list (const InkChoice *choices)
{
  GString *list = g_string_new (NULL);

  for (const InkChoice *choice = choices; choice->nick; choice++)
    g_string_append_printf (list, "%s%s", list->len ? ", " : "", choice->nick);
  return g_string_free (list, FALSE);
}

int
ink_choice_find (const InkChoice *choices, const char *name, const char *nick, GError **error)
{
  for (int i = 0; choices[i].nick; i++)
    if (g_ascii_strcasecmp (choices[i].nick, nick) == 0)
      return i;

  g_autofree char *list = ink_choice_list (choices);

  ink_fail (error, INK_ERROR_SETTINGS, _ ("“%s” cannot be “%s”. Use one of: %s."), name, nick, list);
  return -1;
}

static char *
format_number (double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.12g", number), NULL) != number)
    g_ascii_dtostr (text, sizeof text, number);
  return g_strdup (text);
}

static gboolean
parse_number (const InkParam *param, const char *text, gpointer value, GError **error)
{
  char          *end;
  const double   number = g_ascii_strtod (text, &end);
  const gboolean whole  = param->type == INK_PARAM_INT;

  if (end == text || *end || ! (number >= param->legal[0] && number <= param->legal[1]) ||
      (whole && number != floor (number)))
    {
      g_autofree char *low  = format_number (param->legal[0]);
      g_autofree char *high = format_number (param->legal[1]);

      return ink_fail (error, INK_ERROR_SETTINGS,
                       whole
                           ? _ ("“%s” cannot be “%s”. Use a whole number from %s to %s.")
                           : _ ("“%s” cannot be “%s”. Use a number from %s to %s, with a period as its decimal mark."),
                       param->name, text, low, high);
    }
  if (whole)
    *(int *) value = (int) number;
  else
    *(double *) value = number;
  return TRUE;
}

static gboolean
parse_boolean (const InkParam *param, const char *text, gboolean *value, GError **error)
{
  static const char *const words[] = { "false", "true", "no", "yes", "off", "on", "0", "1", "#f", "#t" };

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (words[i], text) == 0)
      {
        *value = i % 2;
        return TRUE;
      }
  return ink_fail (error, INK_ERROR_SETTINGS, _ ("“%s” cannot be “%s”. Use one of: %s."), param->name, text,
                   "true, false");
}

static gboolean
parse_color (const InkParam *param, const char *text, InkRgb *value, GError **error)
{
  PangoColor color;

  if (! pango_color_parse (&color, text))
    return ink_fail (error, INK_ERROR_SETTINGS, _ ("“%s” cannot be “%s”. Use a color such as #203a8f or navy."),
                     param->name, text);
  *value = (InkRgb) { (color.red >> 8) / 255.0f, (color.green >> 8) / 255.0f, (color.blue >> 8) / 255.0f };
  return TRUE;
}

gboolean
ink_param_parse (const InkParam *param, const char *text, gpointer value, GError **error)
{
  switch (param->type)
    {
    case INK_PARAM_DOUBLE:
    case INK_PARAM_INT:
      return parse_number (param, text, value, error);
    case INK_PARAM_BOOLEAN:
      return parse_boolean (param, text, value, error);
    case INK_PARAM_COLOR:
      return parse_color (param, text, value, error);
    case INK_PARAM_CHOICE:
      {
        const int index = ink_choice_find (param->choices, param->name, text, error);

        if (index >= 0)
          *(int *) value = index;
        return index >= 0;
      }
    case INK_PARAM_TEXT:
      g_free (*(char **) value);
      *(char **) value = g_strdup (text);
      return TRUE;
    }
  g_assert_not_reached ();
}

char *
ink_param_format (const InkParam *param, gconstpointer value)
{
  const InkRgb *color = value;

  switch (param->type)
    {
    case INK_PARAM_DOUBLE:
      return format_number (*(const double *) value);
    case INK_PARAM_INT:
      return format_number (*(const int *) value);
    case INK_PARAM_BOOLEAN:
      return g_strdup (*(const gboolean *) value ? "true" : "false");
    case INK_PARAM_COLOR:
      return g_strdup_printf ("#%06x", ink_rgb_pack (*color));
    case INK_PARAM_CHOICE:
      return g_strdup (param->choices[*(const int *) value].nick);
    case INK_PARAM_TEXT:
      return g_strdup (*(char *const *) value);
    }
  g_assert_not_reached ();
}
