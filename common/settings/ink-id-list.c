#include "settings/ink-id-list.h"

#include "base/ink-error.h"

static gboolean
parse_range (const char *word, InkIdRange *range)
{
  g_auto (GStrv) ends = g_strsplit (word, "-", 2);

  return g_ascii_string_to_unsigned (ends[0], 10, 0, G_MAXUINT32, &range->low, NULL) &&
         g_ascii_string_to_unsigned (ends[ends[1] != NULL], 10, range->low, G_MAXUINT32, &range->high, NULL);
}

GArray *
ink_id_list_parse (const char *name, const char *text, GError **error)
{
  g_autoptr (GArray) list   = g_array_new (FALSE, FALSE, sizeof (InkIdRange));
  g_auto (GStrv)     groups = g_strsplit (text, ";", -1);

  for (int group = 0; groups[group]; group++)
    {
      g_auto (GStrv) words = g_strsplit_set (groups[group], ", \t\r\n\v\f", -1);

      for (char **word = words; *word; word++)
        {
          InkIdRange range = { .group = group + 1 };

          if (**word && ! parse_range (*word, &range))
            {
              ink_fail (error, INK_ERROR_SETTINGS,
                        _ ("“%s” cannot hold “%s”. List the objects’ numbers, as in 3,5,7-9."), name, *word);
              return NULL;
            }
          if (**word)
            g_array_append_val (list, range);
        }
    }
  return g_steal_pointer (&list);
}

int
ink_id_list_group (const GArray *list, guint id)
{
  for (guint i = 0; i < list->len; i++)
    if (id >= g_array_index (list, InkIdRange, i).low && id <= g_array_index (list, InkIdRange, i).high)
      return g_array_index (list, InkIdRange, i).group;
  return 0;
}

char *
ink_id_list_toggle (const char *text, guint id)
{
  g_autofree char   *pattern = g_strdup_printf (",[, ]*%1$u(?![\\w-])|(?<![\\w#-])%1$u(?![\\w-])[, ]*", id);
  g_autoptr (GRegex) regex   = g_regex_new (pattern, 0, 0, NULL);
  g_autofree char   *trimmed = g_strstrip (g_strdup (text));

  if (g_regex_match (regex, trimmed, 0, NULL))
    return g_regex_replace_literal (regex, trimmed, -1, 0, "", 0, NULL);
  return g_strdup_printf ("%s%s%u", trimmed, *trimmed && ! strchr (",;:", trimmed[strlen (trimmed) - 1]) ? "," : "",
                          id);
}
