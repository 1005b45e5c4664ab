#include "sources/volume/ink-header.h"

#include <math.h>

#define LONGEST 1000000

/* What may stand between numbers, apart from commas. */
#define BETWEEN "xX; \t"

InkHeader *
ink_header_parse (GBytes *bytes, const char *last)
{
  const char *text   = g_bytes_get_data (bytes, NULL);
  const gsize size   = MIN (g_bytes_get_size (bytes), LONGEST);
  InkHeader  *header = g_new0 (InkHeader, 1);

  header->values = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  while (header->length < size && ! (last && g_hash_table_contains (header->values, last)))
    {
      const char *start = text + header->length, *end = start;

      while (end < text + size && *end != '\n' && *end != '\r')
        end++;

      g_autofree char *line   = g_strndup (start, end - start);
      g_auto (GStrv)   halves = g_strsplit_set (line, ":=", 2);

      if (g_strv_length (halves) == 2)
        g_hash_table_insert (header->values, g_strstrip (g_ascii_strdown (halves[0], -1)),
                             g_strdup (g_strstrip (halves[1])));
      header->length = MIN (size, (gsize) (end - text) + 1 + (end + 1 < text + size && memcmp (end, "\r\n", 2) == 0));
    }
  return header;
}

void
ink_header_free (InkHeader *header)
{
  g_hash_table_unref (header->values);
  g_free (header);
}

const char *
ink_header_get (const InkHeader *header, const char *names)
{
  g_auto (GStrv) list = g_strsplit (names, ",", -1);

  for (char **name = list; *name; name++)
    if (g_hash_table_contains (header->values, *name))
      return g_hash_table_lookup (header->values, *name);
  return "";
}

int
ink_header_numbers (const InkHeader *header, const char *names, double *numbers, int most)
{
  g_autofree char *text   = g_strdup (ink_header_get (header, names));
  const gboolean   spaced = strpbrk (text, BETWEEN) && ! strchr (text, '.');
  char            *rest   = text;
  int              count  = 0;

  for (char *comma = strchr (text, ','); comma; comma = strchr (comma + 1, ','))
    *comma = spaced && g_ascii_isdigit (comma[1]) ? '.' : ' ';
  for (; count < most; count++)
    {
      const char  *start  = rest + strspn (rest, BETWEEN);
      const double number = g_ascii_strtod (start, &rest);

      if (rest == start)
        break;
      numbers[count] = number;
    }
  return count;
}

int
ink_header_sizes (const InkHeader *header, const char *names, gint64 sizes[4])
{
  double    numbers[5] = { 1, 1, 1, 1 };
  const int count      = ink_header_numbers (header, names, numbers, 5);

  for (int i = 0; i < 4; i++)
    sizes[i] = fabs (numbers[i]) < 1e18 && numbers[i] == floor (numbers[i]) ? (gint64) numbers[i] : 0;
  return count;
}

void
ink_header_read_spacing (const InkHeader *header, const char *names, int axes, const InkReading *reading,
                         InkVolume *volume)
{
  double           numbers[5];
  const int        count = ink_header_numbers (header, names, numbers, 5);
  const gboolean   fits  = count >= 3 && count <= axes;
  g_autofree char *shown = g_utf8_make_valid (ink_header_get (header, names), -1);

  for (int axis = 0; fits && axis < 3; axis++)
    ink_volume_set_spacing (volume, axis, numbers[axis]);
  if (! fits && *shown)
    g_ptr_array_add (reading->warnings, g_strdup_printf (_ ("The spacing “%s” in “%s” cannot be read, and is not used. "
                                                            "Write a number for each axis, as in 0.5 0.5 2.5."),
                                                         shown, reading->name));
}

gboolean
ink_header_is_true (const InkHeader *header, const char *names)
{
  return ink_header_is (header, names, "t") || ink_header_is (header, names, "1") || ink_header_is (header, names, "y");
}

gboolean
ink_header_is (const InkHeader *header, const char *names, const char *word)
{
  return g_ascii_strncasecmp (ink_header_get (header, names), word, strlen (word)) == 0;
}
