#include "sequence/ink-numbering.h"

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
ink_numbering_span (const char *pattern, int *first, int *last)
{
  g_autofree char *folder = g_path_get_dirname (pattern), *name = g_path_get_basename (pattern);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  gsize            length;
  const gsize      start = find_run (name, "#", &length), rest = strlen (name) - start - length;

  *first = G_MAXINT;
  *last  = -1;
  for (const char *entry; listing && (entry = g_dir_read_name (listing));)
    {
      /* What follows the number may begin with a digit too. */
      g_autofree char *digits =
          strlen (entry) > start + rest ? g_strndup (entry + start, strlen (entry) - start - rest) : NULL;
      const int        frame  = digits ? (int) MIN (g_ascii_strtoull (digits, NULL, 10), 9999999) : 0;
      g_autofree char *wanted = ink_numbering_fill (name, frame);

      if (g_str_equal (entry, wanted))
        {
          *first = MIN (*first, frame);
          *last  = MAX (*last, frame);
        }
    }
  return *last >= 0;
}

char *
ink_numbering_guess (const char *path)
{
  gsize       length;
  const gsize start   = find_run (path, "0123456789", &length);
  char       *pattern = g_strdup (path);

  if (length > 1)
    memset (pattern + start, '#', length);
  return pattern;
}
