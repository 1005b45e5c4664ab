#include "sequence/ink-numbering.h"

#include "base/ink-file.h"

/* Where the last run of @marks starts, and its length. */
static gsize
find_run (const char *path, const char *marks, gsize *length)
{
  gsize end = strlen (path), start;

  while (end > 0 && ! strchr (marks, path[end - 1]) && ! G_IS_DIR_SEPARATOR (path[end - 1]))
    end--;
  for (start = end; start > 0 && strchr (marks, path[start - 1]);)
    start--;
  *length = end - start;
  return start;
}

gboolean
ink_numbering_is_pattern (const char *path)
{
  gsize length;

  find_run (path, "#", &length);
  return length > 1;
}

char *
ink_numbering_fill (const char *path, int frame)
{
  gsize       length;
  const gsize start = find_run (path, "#", &length);

  return length > 1 ? g_strdup_printf ("%.*s%0*d%s", (int) start, path, (int) length, frame, path + start + length)
                    : g_strdup (path);
}

gboolean
ink_numbering_read (const char *pattern, const char *name, int *frame)
{
  g_autofree char *base = g_path_get_basename (pattern);
  gsize            length;
  const gsize      start = find_run (base, "#", &length), rest = strlen (base) - start - length;

  /* What follows the number may begin with a digit too. */
  if (length == 0 || strlen (name) <= start + rest)
    return FALSE;

  g_autofree char *head = g_strndup (name, start);

  base[start] = '\0';
  if (! ink_file_same_name (head, base) || ! ink_file_same_name (name + strlen (name) - rest, base + start + length))
    return FALSE;

  g_autofree char *text   = g_strndup (name + start, strlen (name) - start - rest);
  const char      *digits = text + (*text == '-');
  gint64           number;

  if (! g_ascii_isdigit (*digits) ||
      ! g_ascii_string_to_signed (text, 10, -INK_LAST_FRAME, INK_LAST_FRAME, &number, NULL) ||
      (*text == '-' && number == 0))
    return FALSE;
  *frame = (int) number;
  /* Some programs count the minus sign as a digit, and some do not. */
  return *digits != '0' || ! digits[1] || strlen (digits) == length || strlen (text) == length;
}

gboolean
ink_numbering_span (const char *pattern, int *first, int *last)
{
  g_autoptr (InkSeries) series = ink_series_find (pattern);

  *first = G_MAXINT;
  *last  = G_MININT;
  if (series)
    ink_series_span (series, first, last);
  return series != NULL;
}

char *
ink_numbering_guess (const char *path)
{
  gsize       length;
  const gsize start   = find_run (path, "0123456789", &length);
  char       *pattern = g_strdup (path);

  memset (pattern + start, '#', length);
  return pattern;
}

InkSeries *
ink_series_new (const char *before, const char *after, int digits)
{
  const InkSeries series = { g_strdup (before), g_strdup (after), digits,
                             g_hash_table_new_full (NULL, NULL, NULL, g_free) };

  return g_memdup2 (&series, sizeof series);
}

InkSeries *
ink_series_find (const char *pattern)
{
  gsize                 length;
  const gsize           start  = find_run (pattern, "#", &length);
  g_autofree char      *before = g_strndup (pattern, start), *folder = g_path_get_dirname (pattern);
  g_autofree char      *base    = g_path_get_basename (pattern);
  g_autoptr (InkSeries) series  = ink_series_new (before, pattern + start + length, (int) length);
  g_autoptr (GDir)      listing = length ? g_dir_open (folder, 0, NULL) : NULL;
  int                   frame;

  for (const char *entry; listing && (entry = g_dir_read_name (listing));)
    if (ink_numbering_read (pattern, entry, &frame))
      {
        g_autofree char *path  = g_strdup_printf ("%.*s%s", (int) (strlen (pattern) - strlen (base)), pattern, entry);
        const char      *other = g_hash_table_lookup (series->paths, GINT_TO_POINTER (frame));

        /* Of two files with one number, the padded one is meant. */
        if (! other || strlen (path) > strlen (other))
          g_hash_table_insert (series->paths, GINT_TO_POINTER (frame), g_steal_pointer (&path));
      }
  return g_hash_table_size (series->paths) ? g_steal_pointer (&series) : NULL;
}

InkSeries *
ink_series_still (const char *path)
{
  return g_memdup2 (&(InkSeries) { g_strdup (path) }, sizeof (InkSeries));
}

void
ink_series_free (InkSeries *series)
{
  g_clear_pointer (&series->paths, g_hash_table_unref);
  g_free (series->before);
  g_free (series->after);
  g_free (series);
}

char *
ink_series_path (const InkSeries *series, int frame)
{
  const char *path = series->paths ? g_hash_table_lookup (series->paths, GINT_TO_POINTER (frame)) : series->before;

  return path ? g_strdup (path) : g_strdup_printf ("%s%0*d%s", series->before, series->digits, frame, series->after);
}

void
ink_series_span (const InkSeries *series, int *first, int *last)
{
  g_autoptr (GList) frames = series->paths ? g_hash_table_get_keys (series->paths) : NULL;

  for (const GList *frame = frames; frame; frame = frame->next)
    {
      *first = MIN (*first, GPOINTER_TO_INT (frame->data));
      *last  = MAX (*last, GPOINTER_TO_INT (frame->data));
    }
}
