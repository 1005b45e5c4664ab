#include "sources/volume/ink-slice-names.h"

#include "base/ink-survey.h"

#include <math.h>

/* A point is a decimal mark only before a unit of length. */
#define NUMBER "(\\d+\\.\\d+(?= ?[mcuµμn]m)|\\d+)"

/* What comes before a number that surely counts the slices, or surely does not. */
#define SLICE_WORD "(?<![a-z])(z|slice|plane|section)[ _-]?$"
#define OTHER_WORD "(?<![a-z])(c|ch|channel|w|t|time|series|scan)[ _-]?$"

/* After a gap of so many steps, and more than a stack's own length, another stack begins. */
#define LONGEST_GAP 10

/* A name's words and numbers in turn, with a word at each end. */
static GStrv
split_name (const char *path)
{
  g_autofree char *name   = g_filename_display_basename (path);
  g_autofree char *folded = g_utf8_casefold (name, -1);

  return g_regex_split_simple (NUMBER, folded, 0, 0);
}

char *
ink_slices_family (const char *path)
{
  g_auto (GStrv) parts  = split_name (path);
  GString       *family = g_string_new (NULL);

  for (guint i = 0; parts[i]; i++)
    g_string_append (family, i % 2 ? "#" : parts[i]);
  return g_string_free (family, FALSE);
}

/* How many values the number at @part takes in a family's split @names. */
static guint
count_values (const GPtrArray *names, guint part)
{
  g_autoptr (GHashTable) values = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < names->len; i++)
    g_hash_table_add (values, ((char **) names->pdata[i])[part]);
  return g_hash_table_size (values);
}

/* The part that counts the slices: one that is named so; else that with the most values, and of those the last. Or 0.
 */
static guint
find_counter (const GPtrArray *names)
{
  char **parts = names->pdata[0];
  guint  best  = 0;
  double most  = 0;

  for (guint part = 1; part < g_strv_length (parts); part += 2)
    {
      const guint  values = count_values (names, part);
      const double weight = values < 2                                                 ? 0
                            : g_regex_match_simple (SLICE_WORD, parts[part - 1], 0, 0) ? names->len
                            : g_regex_match_simple (OTHER_WORD, parts[part - 1], 0, 0) ? 1.0 / names->len
                                                                                       : 1;

      if (values * weight >= most)
        best = part;
      most = MAX (most, values * weight);
    }
  return best;
}

static int
by_number (gconstpointer a, gconstpointer b)
{
  const double first = ((const InkNamedSlice *) a)->number, second = ((const InkNamedSlice *) b)->number;

  return (first > second) - (first < second);
}

static double
rise_at (const GArray *stack, guint index)
{
  return g_array_index (stack, InkNamedSlice, index).number - g_array_index (stack, InkNamedSlice, index - 1).number;
}

static double
usual_rise (const GArray *stack)
{
  g_autoptr (GArray) rises = ink_survey_new ();

  for (guint i = 1; i < stack->len; i++)
    ink_survey_add (rises, rise_at (stack, i));
  return ink_survey_quantile (rises, 0.4f, 0);
}

double
ink_slices_step (const GArray *stack)
{
  const double step = usual_rise (stack);

  for (guint i = 1; step > 0 && i < stack->len; i++)
    if (rise_at (stack, i) < step / 2 || fabs (remainder (rise_at (stack, i), step)) > 1e-3 * step)
      return 0;
  return step;
}

static GArray *
new_stack (void)
{
  return g_array_new (FALSE, FALSE, sizeof (InkNamedSlice));
}

static void
add_runs (GPtrArray *stacks, GArray *slices)
{
  g_array_sort (slices, by_number);

  const double step = ink_slices_step (slices);

  for (guint i = 0; i < slices->len; i++)
    {
      if (i == 0 || (step > 0 && rise_at (slices, i) > step * MAX (LONGEST_GAP, slices->len / 2.0)))
        g_ptr_array_add (stacks, new_stack ());
      g_array_append_vals (stacks->pdata[stacks->len - 1], &g_array_index (slices, InkNamedSlice, i), 1);
    }
}

/* A number that changes nearly as often as the counter, such as the time of day, tells no stacks apart. */
static void
add_family (GPtrArray *stacks, const GPtrArray *paths)
{
  g_autoptr (GPtrArray)  names  = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_autoptr (GPtrArray)  groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < paths->len; i++)
    g_ptr_array_add (names, split_name (paths->pdata[i]));

  const guint          counter = find_counter (names), count = g_strv_length (names->pdata[0]);
  const gboolean       repeats = counter && count_values (names, counter) < names->len;
  g_autofree gboolean *tells   = g_new0 (gboolean, count);

  for (guint part = 1; part < count; part += 2)
    tells[part] = repeats && part != counter && 2 * count_values (names, part) <= names->len;
  for (guint i = 0; i < paths->len; i++)
    {
      char              **parts = names->pdata[i];
      g_autoptr (GString) key   = g_string_new (NULL);
      const InkNamedSlice slice = { paths->pdata[i], counter ? g_ascii_strtod (parts[counter], NULL) : 0 };

      for (guint part = 1; part < count; part += 2)
        g_string_append_printf (key, "%s ", tells[part] ? parts[part] : "");
      if (! g_hash_table_contains (by_key, key->str))
        {
          g_ptr_array_add (groups, new_stack ());
          g_hash_table_insert (by_key, g_strdup (key->str), groups->pdata[groups->len - 1]);
        }
      g_array_append_val (g_hash_table_lookup (by_key, key->str), slice);
    }
  for (guint i = 0; i < groups->len; i++)
    add_runs (stacks, groups->pdata[i]);
}

GPtrArray *
ink_slices_sort (const GPtrArray *paths)
{
  g_autoptr (GPtrArray)  families = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) by_name  = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray             *stacks   = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *family = ink_slices_family (paths->pdata[i]);
      g_auto (GStrv)   parts  = split_name (paths->pdata[i]);
      /* A name may hold a # of its own. */
      g_autofree char *key = g_strdup_printf ("%u %s", g_strv_length (parts), family);

      if (! g_hash_table_contains (by_name, key))
        {
          g_ptr_array_add (families, g_ptr_array_new ());
          g_hash_table_insert (by_name, g_strdup (key), families->pdata[families->len - 1]);
        }
      g_ptr_array_add (g_hash_table_lookup (by_name, key), paths->pdata[i]);
    }
  for (guint i = 0; i < families->len; i++)
    add_family (stacks, families->pdata[i]);
  return stacks;
}
