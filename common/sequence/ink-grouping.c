#include "sequence/ink-grouping.h"

#include "sources/passes/ink-names.h"

/* A number with fewer digits may be a count of bits, as in "depth8.png" beside "depth16.png". */
#define SURE_DIGITS 3

/* One way to find a frame's number in a path. */
typedef struct
{
  int start, end; /* Of the number, with its sign. */
  int frame;
  int files; /* How many of the list have the same around some number. */
} Reading;

static char *
key_of (const char *path, Reading reading)
{
  return g_strdup_printf ("%d %.*s%s", reading.start, reading.start, path, path + reading.end);
}

/* A hyphen before digits may be a minus sign or a mere link. The likelier reading comes last. */
static GArray *
list_readings (const char *path)
{
  GArray *readings = g_array_new (FALSE, FALSE, sizeof (Reading));

  for (int start = 0, end; path[start]; start = MAX (end, start + 1))
    {
      end = start + (int) strspn (path + start, "0123456789");

      const guint64 number = end > start ? g_ascii_strtoull (path + start, NULL, 10) : G_MAXUINT64;

      if (number > INK_LAST_FRAME)
        continue;
      g_array_append_val (readings, ((Reading) { start, end, (int) number }));
      if (number > 0 && start > 0 && path[start - 1] == '-')
        {
          const gboolean likely = start == 1 || strchr ("/._" G_DIR_SEPARATOR_S, path[start - 2]);

          g_array_insert_val (readings, readings->len - ! likely, ((Reading) { start - 1, end, -(int) number }));
        }
    }
  return readings;
}

static int
digits_of (const char *path, Reading reading)
{
  return reading.end - reading.start - (path[reading.start] == '-');
}

/* The reading that most other files share; of those, the longest number, and then the last. */
static Reading
best_reading (const char *path, GHashTable *counts)
{
  g_autoptr (GArray) readings = list_readings (path);
  Reading            best     = { 0 };

  for (guint i = 0; i < readings->len; i++)
    {
      Reading          reading = g_array_index (readings, Reading, i);
      g_autofree char *key     = key_of (path, reading);

      reading.files = GPOINTER_TO_INT (g_hash_table_lookup (counts, key));
      if (reading.files > best.files ||
          (reading.files == best.files && digits_of (path, reading) >= digits_of (path, best)))
        best = reading;
    }
  return best;
}

static Reading *
read_all (const GPtrArray *paths)
{
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Reading               *best   = g_new (Reading, paths->len);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (GArray) readings = list_readings (paths->pdata[i]);

      for (guint k = 0; k < readings->len; k++)
        {
          char     *key   = key_of (paths->pdata[i], g_array_index (readings, Reading, k));
          const int count = GPOINTER_TO_INT (g_hash_table_lookup (counts, key));

          g_hash_table_insert (counts, key, GINT_TO_POINTER (count + 1));
        }
    }
  for (guint i = 0; i < paths->len; i++)
    best[i] = best_reading (paths->pdata[i], counts);
  return best;
}

static char *
number_text (const char *path, Reading reading)
{
  return g_strndup (path + reading.start, reading.end - reading.start);
}

/* A pass of which only one frame is there is told from a still by having the number of another pass's frame. */
static void
join_single_frames (const GPtrArray *paths, Reading *readings, gboolean *numbered)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < paths->len; i++)
    if (readings[i].files > 1)
      g_hash_table_add (numbers, number_text (paths->pdata[i], readings[i]));
  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *number = number_text (paths->pdata[i], readings[i]);

      numbered[i] = g_hash_table_contains (numbers, number);
    }
}

/* Whether it is one picture's color, beside no more than pairs of passes with short numbers. */
static gboolean
is_one_render (const GPtrArray *paths, const Reading *readings, const gboolean *numbered)
{
  gboolean has_color = FALSE;

  for (guint i = 0; i < paths->len; i++)
    {
      if (readings[i].files > 2 || (readings[i].files == 2 && digits_of (paths->pdata[i], readings[i]) >= SURE_DIGITS))
        return FALSE;

      g_autofree char  *name = g_path_get_basename (paths->pdata[i]);
      const InkNameHint hint = ink_names_read (name);

      has_color |= ! numbered[i] && (! hint.rank || hint.tag.role == INK_ROLE_COLOR);
    }
  return has_color;
}

GPtrArray *
ink_grouping_sort (const char *const *paths)
{
  g_autoptr (GHashTable) seen   = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray)  unique = g_ptr_array_new ();

  for (const char *const *path = paths; *path; path++)
    if (g_hash_table_add (seen, (gpointer) *path))
      g_ptr_array_add (unique, (gpointer) *path);

  g_autofree Reading    *readings = read_all (unique);
  g_autofree gboolean   *numbered = g_new0 (gboolean, unique->len);
  g_autoptr (GHashTable) by_key   = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray             *all      = g_ptr_array_new_with_free_func ((GDestroyNotify) ink_series_free);

  join_single_frames (unique, readings, numbered);

  const gboolean is_still = is_one_render (unique, readings, numbered);

  for (guint i = 0; i < unique->len; i++)
    {
      const char *path = unique->pdata[i];

      if (is_still || ! numbered[i])
        {
          g_ptr_array_add (all, ink_series_still (path));
          continue;
        }

      g_autofree char *key = key_of (path, readings[i]), *before = g_strndup (path, readings[i].start);
      InkSeries       *series = g_hash_table_lookup (by_key, key);

      if (! series)
        {
          series = ink_series_new (before, path + readings[i].end, digits_of (path, readings[i]));
          g_hash_table_insert (by_key, g_steal_pointer (&key), series);
          g_ptr_array_add (all, series);
        }
      g_hash_table_insert (series->paths, GINT_TO_POINTER (readings[i].frame), g_strdup (path));
    }
  return all;
}
