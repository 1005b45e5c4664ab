#include "sources/mesh/ink-mesh-text.h"

#include <string.h>

/* A PLY's header lies within this many bytes. */
#define HEAD 8192

#define FIRST_VERTEX "^(?s:(?!element).)*element\\s+vertex\\s+\\d+\\s+"

static gboolean
matches (const char *pattern, const char *text, gsize length)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);

  return g_regex_match_full (regex, text, length, 0, 0, NULL, NULL);
}

/* Binary files may begin with "solid" too. */
static gboolean
is_text_stl (const char *text, gsize size)
{
  return ! memchr (text, 0, MIN (size, 512)) && matches ("^\\s*solid", text, MIN (size, 512));
}

/* Where the next line begins. A line ends with LF, CRLF or CR. */
static const char *
line_end (const char *at, const char *end)
{
  while (at < end && *at != '\n' && *at != '\r')
    at++;
  return at + (at < end) + (end - at > 1 && at[0] == '\r' && at[1] == '\n');
}

typedef struct
{
  gsize    body; /* Where the data begins, or 0 if the header has no end. */
  guint64  vertices, rows, least_bytes, vertex_bytes;
  gboolean is_text;
} Ply;

static int
size_of_property (const char *line)
{
  return matches ("^property +(double|float64)", line, strlen (line))           ? 8
         : matches ("^property +(float(32)?|u?int(32)?) ", line, strlen (line)) ? 4
         : matches ("^property +(u?short|u?int16)", line, strlen (line))        ? 2
                                                                                : 1;
}

static Ply
read_ply_header (const char *text, gsize size)
{
  const char *const limit     = text + MIN (size, HEAD);
  Ply               ply       = { 0 };
  guint64           count     = 0;
  gboolean          in_vertex = FALSE;

  for (const char *at = text, *end; at < limit && ! ply.body; at = end)
    {
      end = line_end (at, limit);

      g_autofree char *line = g_strstrip (g_strdelimit (g_ascii_strdown (at, end - at), "\t", ' '));

      if (g_str_has_prefix (line, "element "))
        {
          count     = g_ascii_strtoull (strrchr (line, ' '), NULL, 10);
          in_vertex = g_str_has_prefix (line, "element vertex");
          ply.rows += count;
          ply.vertices = in_vertex ? count : ply.vertices;
        }
      if (g_str_has_prefix (line, "property list"))
        ply.least_bytes += count * (strstr (line, "int vertex_ind") || strstr (line, "32 vertex_ind") ? 13 : 1);
      else if (g_str_has_prefix (line, "property "))
        {
          ply.least_bytes += count * size_of_property (line);
          ply.vertex_bytes += in_vertex * size_of_property (line);
        }
      ply.is_text |= g_str_has_prefix (line, "format ascii");
      ply.body = g_str_equal (line, "end_header") ? end - text : 0;
    }
  return ply;
}

static gboolean
ply_is_cut (const char *text, gsize size)
{
  const Ply ply   = read_ply_header (text, size);
  guint64   lines = 0;

  for (const char *at = text + ply.body; ply.is_text && at < text + size; at = line_end (at, text + size))
    lines++;
  return ! ply.body ? size < HEAD : ply.is_text ? lines < ply.rows : size - ply.body < ply.least_bytes;
}

gboolean
ink_mesh_text_is_cut (GBytes *file, const char *extension)
{
  gsize       size;
  const char *text = g_bytes_get_data (file, &size), *tail = text + size - MIN (size, 1024);

  if (g_str_equal (extension, "ply"))
    return ply_is_cut (text, size);
  if (g_str_equal (extension, "stl"))
    return is_text_stl (text, size) && ! matches ("end\\s*solid", tail, text + size - tail);

  /* An OBJ has no end mark. Only a last line that is short of numbers, or a vertex that no face follows, betrays it. */
  return g_str_equal (extension, "obj") && matches ("\\n(v[nt]?( [^\\n]*)?|f( +\\S+){0,2} *|f [^\\n]*/|f \\S*/[^\\n]* "
                                                    "[^/\\s]+|f \\S*/\\S*/[^\\n]* [^/\\s]*/[^/\\s]*)\\z",
                                                    tail, text + size - tail);
}

/* Appends the line from @at to @end, unless it does not begin with the three numbers of a position. */
static gboolean
append_shifted (GString *out, const char *at, const char *end, InkVec3 shift)
{
  /* For assimp too, a comma is a decimal mark. */
  g_autofree char *line     = g_strdelimit (g_strndup (at, end - at), ",", '.');
  const double     amount[] = { shift.x, shift.y, shift.z };
  char             number[G_ASCII_DTOSTR_BUF_SIZE], *rest = line;

  for (int axis = 0; axis < 3; axis++)
    {
      const char  *start = rest;
      const double value = g_ascii_strtod (start, &rest);

      if (rest == start || (*rest && *rest != '#' && ! g_ascii_isspace (*rest)))
        return FALSE;
      g_string_append (axis ? g_string_append_c (out, ' ') : out,
                       g_ascii_formatd (number, sizeof number, "%.9g", value - amount[axis]));
    }
  g_string_append_len (out, at + (rest - line), end - at - (rest - line));
  return TRUE;
}

/* A binary PLY whose first element is the vertices, with x, y and z as doubles before any other number. */
static GBytes *
shift_doubles (const char *text, gsize size, Ply ply, InkVec3 shift)
{
  const double   amount[] = { shift.x, shift.y, shift.z };
  const gboolean swapped  = matches ("format\\s+binary_big", text, ply.body) != (G_BYTE_ORDER == G_BIG_ENDIAN);

  if (! ply.vertex_bytes || ply.vertices > (size - ply.body) / ply.vertex_bytes ||
      ! matches (FIRST_VERTEX "(?:property\\s+(?:double|float64)\\s+[xyz]\\s+){3}", text, ply.body))
    return NULL;

  char *out = g_memdup2 (text, size);

  for (guint64 i = 0; i < 3 * ply.vertices; i++)
    {
      char *at = out + ply.body + i / 3 * ply.vertex_bytes + i % 3 * sizeof (double);
      union
      {
        guint64 bits;
        double  value;
      } number;

      memcpy (&number, at, sizeof number);
      number.bits = swapped ? GUINT64_SWAP_LE_BE (number.bits) : number.bits;
      number.value -= amount[i % 3];
      number.bits = swapped ? GUINT64_SWAP_LE_BE (number.bits) : number.bits;
      memcpy (at, &number, sizeof number);
    }
  return g_bytes_new_take (out, size);
}

GBytes *
ink_mesh_text_shift (GBytes *file, const char *extension, InkVec3 shift)
{
  gsize       size;
  const char *text = g_bytes_get_data (file, &size);
  const char *word = g_str_equal (extension, "obj")                               ? "v"
                     : g_str_equal (extension, "stl") && is_text_stl (text, size) ? "vertex"
                                                                                  : NULL;
  Ply         ply  = g_str_equal (extension, "ply") ? read_ply_header (text, size) : (Ply) { 0 };

  if (ply.body && ! ply.is_text)
    return shift_doubles (text, size, ply, shift);
  if (! word &&
      ! (ply.is_text && matches (FIRST_VERTEX "property\\s+\\w+\\s+x\\s+property\\s+\\w+\\s+y\\s+property\\s+\\w+\\s+z",
                                 text, ply.body)))
    return NULL;

  g_autoptr (GString) out    = g_string_new_len (text, ply.body);
  const gsize         length = word ? strlen (word) : 0;

  for (const char *at = text + ply.body, *end; at < text + size; at = end)
    {
      const char *start = at;

      end = line_end (at, text + size);
      while (start < end && g_ascii_isspace (*start))
        start++;
      if (word ? start + length < end && g_ascii_strncasecmp (start, word, length) == 0 &&
                     g_ascii_isspace (start[length])
               : start < end && ply.vertices > 0)
        {
          if (! append_shifted (g_string_append_len (out, start, length + (length > 0)), start + length, end, shift))
            return NULL;
          ply.vertices -= ! word;
        }
      else
        g_string_append_len (out, at, end - at);
    }
  return g_string_free_to_bytes (g_steal_pointer (&out));
}
