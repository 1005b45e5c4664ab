#include "scene/ink-object-list.h"

#include "base/ink-error.h"

#define MOST_SUGGESTED 8

static gboolean
parse_range (const char *word, InkIdRange *range)
{
  g_auto (GStrv) ends = g_strsplit (word, "-", 2);

  return g_ascii_string_to_unsigned (ends[0], 10, 0, G_MAXUINT32, &range->low, NULL) &&
         g_ascii_string_to_unsigned (ends[ends[1] != NULL], 10, range->low, G_MAXUINT32, &range->high, NULL);
}

/* Numbers may also have spaces between them. Adds nothing unless all of @item is numbers. */
static gboolean
add_numbers (InkObjectList *list, const char *item, int group)
{
  g_auto (GStrv) words = g_strsplit_set (item, " \t\r\n\v\f", -1);
  const guint    known = list->ranges->len;

  for (char **word = words; *word; word++)
    {
      InkIdRange range = { .group = group };

      if (**word && ! parse_range (*word, &range))
        {
          g_array_set_size (list->ranges, known);
          return FALSE;
        }
      if (**word)
        g_array_append_val (list->ranges, range);
    }
  return TRUE;
}

/* An entry as it is typed. */
static char *
typed_name (const InkObject *object)
{
  return g_strconcat (object->is_material ? INK_MATERIAL_PREFIX : "", object->name, NULL);
}

/* Letter case does not matter, and neither does how an accent is encoded. */
static char *
folded (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1), *lower = g_utf8_casefold (g_strstrip (valid), -1);

  return g_utf8_normalize (lower, -1, G_NORMALIZE_DEFAULT_COMPOSE);
}

static gboolean
add_names (InkObjectList *list, const char *item, int group, const GArray *table)
{
  g_autofree char *wanted      = folded (item);
  const gboolean   is_material = g_str_has_prefix (wanted, INK_MATERIAL_PREFIX);
  const char      *pattern     = is_material ? g_strchug (wanted + strlen (INK_MATERIAL_PREFIX)) : wanted;
  gboolean         found       = FALSE;

  for (guint i = 0; table && i < table->len; i++)
    {
      const InkObject *object = &g_array_index (table, InkObject, i);
      g_autofree char *name   = folded (object->name);
      const gboolean by_kind  = is_material && (object->kind == INK_OBJECT_GLASS || object->kind == INK_OBJECT_METAL) &&
                               g_str_equal (pattern, object->kind == INK_OBJECT_GLASS ? "glass" : "metal");

      if (! by_kind && (object->is_material != is_material || ! *name || ! g_pattern_match_simple (pattern, name)))
        continue;
      found = TRUE;
      if (! g_hash_table_contains (list->named, GUINT_TO_POINTER (object->id)))
        g_hash_table_insert (list->named, GUINT_TO_POINTER (object->id), GINT_TO_POINTER (group));
    }
  return found;
}

/* How many of the pairs of letters in @wanted the name has. */
static int
likeness (const char *name, const char *wanted)
{
  g_autofree char *own   = folded (name);
  int              pairs = 0;

  for (; wanted[0] && wanted[1]; wanted++)
    pairs += strstr (own, (char[]) { wanted[0], wanted[1], '\0' }) != NULL;
  return pairs;
}

static int
nearest_first (gconstpointer a, gconstpointer b, gpointer wanted)
{
  const int nearer = likeness (b, wanted) - likeness (a, wanted);

  return nearer ? nearer : strcmp (a, b);
}

static gpointer
refuse (const char *setting, const char *item, const GArray *table, GError **error)
{
  g_autoptr (GPtrArray) names  = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString)   near   = g_string_new (NULL);
  g_autofree char      *wanted = folded (item);

  for (guint i = 0; table && i < table->len; i++)
    if (*g_array_index (table, InkObject, i).name)
      g_ptr_array_add (names, typed_name (&g_array_index (table, InkObject, i)));
  g_ptr_array_sort_values_with_data (names, nearest_first, wanted);
  for (guint i = 0, listed = 0; i < names->len && listed < MOST_SUGGESTED; i++)
    if (i == 0 || ! g_str_equal (names->pdata[i], names->pdata[i - 1]))
      g_string_append_printf (near, "%s%s", listed++ ? ", " : "", (char *) names->pdata[i]);
  if (names->len)
    ink_fail (error, INK_ERROR_SETTINGS, _ ("“%s” names “%s”, which is no object here. The nearest names are: %s."),
              setting, item, near->str);
  else
    ink_fail (error, INK_ERROR_SETTINGS,
              _ ("“%s” cannot hold “%s”, since these objects have no names. List their numbers, as in 3,5,7-9."),
              setting, item);
  return NULL;
}

static int
group_by_number (const InkObjectList *list, guint id)
{
  for (guint i = 0; i < list->ranges->len; i++)
    if (id >= g_array_index (list->ranges, InkIdRange, i).low && id <= g_array_index (list->ranges, InkIdRange, i).high)
      return g_array_index (list->ranges, InkIdRange, i).group;
  return 0;
}

/* The number of a whole stands for its pieces too. */
static void
add_pieces (InkObjectList *list, const GArray *table)
{
  for (guint i = 0; table && i < table->len; i++)
    {
      const InkObject *piece = &g_array_index (table, InkObject, i);
      const int        group = piece->whole ? group_by_number (list, piece->whole) : 0;

      if (group && ! ink_object_list_group (list, piece->id))
        g_hash_table_insert (list->named, GUINT_TO_POINTER (piece->id), GINT_TO_POINTER (group));
    }
}

InkObjectList *
ink_object_list_parse (const char *setting, const char *text, const GArray *table, GError **error)
{
  g_autoptr (InkObjectList) list   = g_new (InkObjectList, 1);
  g_auto (GStrv)            groups = g_strsplit (text, ";", -1);

  *list = (InkObjectList) { g_array_new (FALSE, FALSE, sizeof (InkIdRange)), g_hash_table_new (NULL, NULL) };
  for (int group = 0; groups[group]; group++)
    {
      g_auto (GStrv) items = g_strsplit (groups[group], ",", -1);

      for (char **item = items; *item; item++)
        if (! add_numbers (list, *item, group + 1) && ! add_names (list, *item, group + 1, table))
          return refuse (setting, g_strstrip (*item), table, error);
    }
  add_pieces (list, table);
  return g_steal_pointer (&list);
}

void
ink_object_list_free (InkObjectList *list)
{
  if (! list)
    return;
  g_array_unref (list->ranges);
  g_hash_table_unref (list->named);
  g_free (list);
}

int
ink_object_list_group (const InkObjectList *list, guint id)
{
  const int group = group_by_number (list, id);

  return group ? group : GPOINTER_TO_INT (g_hash_table_lookup (list->named, GUINT_TO_POINTER (id)));
}

char *
ink_object_list_spell (const InkObject *object)
{
  g_autofree char *name = g_strstrip (g_strdelimit (g_strdup (object->name), ",;*", '?'));

  if (object->is_material)
    return g_strconcat (INK_MATERIAL_PREFIX, name, NULL);
  /* Such a name would be read as numbers. */
  return name[strspn (name, "0123456789- ")] ? g_steal_pointer (&name) : g_strdup_printf ("%u", object->id);
}

/* Matches @item with a comma beside it. A number in a name, as in "Wheel 5", is not an ID. */
static GRegex *
find_item (const char *item)
{
  g_autofree char *name = g_regex_escape_string (item, -1);
  g_autofree char *pattern =
      item[strspn (item, "0123456789")]
          ? g_strdup_printf (",[, ]*%1$s(?= *$| *;)|(?:^|[,;:](?<!material:)) *\\K%1$s(?= *$| *[,;])[, ]*", name)
          : g_strdup_printf (
                ",[, ]*%1$s(?= *$| *[;])|(?:^|[,;:])[-\\d ]*?\\K(?<![-\\d])%1$s(?= *$|[ ]*[,;]| +\\d)[, ]*", name);

  return g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);
}

gboolean
ink_object_list_has (const char *text, const char *item)
{
  g_autoptr (GRegex) regex = find_item (item);

  return g_regex_match (regex, text, 0, NULL);
}

char *
ink_object_list_toggle (const char *text, const char *item)
{
  g_autoptr (GRegex) regex   = find_item (item);
  g_autofree char   *trimmed = g_strstrip (g_strdup (text));

  if (g_regex_match (regex, trimmed, 0, NULL))
    return g_regex_replace_literal (regex, trimmed, -1, 0, "", 0, NULL);
  return g_strconcat (trimmed, *trimmed && ! strchr (",;:", trimmed[strlen (trimmed) - 1]) ? "," : "", item, NULL);
}
