#include "sources/mesh/ink-mesh-frame.h"

#include <string.h>

#define PLY_HEAD 65536
#define STL_HEAD 84
#define STL_FACE 50

/* The bytes that the comments and names of a file without a model may take. */
#define MOST_EMPTY 16384

/* The count in a binary STL's header, if the file is long enough for it. The letters of a text STL give 150 million or
 * more there. */
static guint64
count_binary_stl (const char *text, gsize size)
{
  guint32 count = 0;

  if (size >= STL_HEAD)
    memcpy (&count, text + STL_HEAD - sizeof count, sizeof count);
  count = GUINT32_FROM_LE (count);
  return count && count <= (size - STL_HEAD) / STL_FACE && memchr (text, 0, MIN (size, 512)) ? count : 0;
}

static guint64
count_lines (const char *text, gsize size, const char *word)
{
  const gsize length = strlen (word);
  guint64     count  = 0;

  for (const char *at = text, *end = text + size; at; at = memchr (at, '\n', end - at))
    {
      while (at < end && g_ascii_isspace (*at))
        at++;
      count += (gsize) (end - at) > length && memcmp (at, word, length) == 0 && g_ascii_isspace (at[length]);
    }
  return count;
}

/* Where the first group of @pattern ends in a PLY's header, or 0. */
static int
find_in_ply (const char *pattern, const char *text, gsize size)
{
  g_autoptr (GRegex)     regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  int                    end   = 0;

  if (g_regex_match_full (regex, text, MIN (size, PLY_HEAD), 0, 0, &match, NULL))
    g_match_info_fetch_pos (match, 1, NULL, &end);
  return end;
}

guint64
ink_mesh_frame_count (GBytes *file, const char *extension)
{
  gsize       size;
  const char *text  = g_bytes_get_data (file, &size);
  const int   count = g_str_equal (extension, "ply") ? find_in_ply ("(\\nelement +face +)\\d+\\s", text, size) : 0;

  if (g_str_equal (extension, "stl"))
    return count_binary_stl (text, size) ? count_binary_stl (text, size) : count_lines (text, size, "facet");
  if (g_str_equal (extension, "obj"))
    return count_lines (text, size, "f");
  return count ? g_ascii_strtoull (text + count, NULL, 10) : 0;
}

gboolean
ink_mesh_frame_is_empty (GBytes *file, const char *extension)
{
  gsize              size;
  const char        *text    = g_bytes_get_data (file, &size);
  const char        *pattern = g_str_equal (extension, "obj")   ? "^(?:\\s*+(?:#|(?:[ogs]|mtllib|usemtl)\\s).*+)++\\s*$"
                               : g_str_equal (extension, "stl") ? "^(?:solid.*+\\s++endsolid.*+\\s*|(?s).{80}\\x00{4})$"
                               : g_str_equal (extension, "ply") ? "(?s)^ply\\s.*\\nelement +vertex +0\\s.*end_header\\s*$"
                                                                : NULL;
  g_autoptr (GRegex) regex   = pattern && size <= MOST_EMPTY ? g_regex_new (pattern, G_REGEX_RAW, 0, NULL) : NULL;

  return regex && g_regex_match_full (regex, text, (gssize) size, 0, 0, NULL, NULL);
}

/* Assimp takes data that begins with the byte of a line end for part of the header, so a spare byte goes first.
 * It skips the data of no element but those that it knows. */
static GBytes *
mend_ply (GBytes *file, const char *text, gsize size)
{
  const int first = find_in_ply ("(\\nformat +binary.*?\\n)element ", text, size);
  const int body  = find_in_ply ("(\\nend_header *\\r?\\n)", text, size);

  if (! first || body <= first || (gsize) body >= size || (text[body] != '\n' && text[body] != '\r'))
    return g_bytes_ref (file);

  GString *out = g_string_append (g_string_new_len (text, first), "element edge 1\nproperty uchar spare\n");

  g_string_append_c (g_string_append_len (out, text + first, body - first), 1);

  /* A GString would round its room up to a power of two. */
  const gsize head  = out->len;
  char       *whole = g_realloc (g_string_free (out, FALSE), head + size - body);

  memcpy (whole + head, text + body, size - body);
  return g_bytes_new_take (whole, head + size - body);
}

GBytes *
ink_mesh_frame_mend (GBytes *file, const char *extension)
{
  gsize         size;
  const char   *text  = g_bytes_get_data (file, &size);
  const guint64 faces = g_str_equal (extension, "stl") ? count_binary_stl (text, size) : 0;

  /* Assimp knows a binary STL by its exact length, but some programs pad theirs. A whole face more is a wrong count. */
  if (faces && (size - STL_HEAD) / STL_FACE == faces)
    return g_bytes_new_from_bytes (file, 0, STL_HEAD + faces * STL_FACE);
  return g_str_equal (extension, "ply") ? mend_ply (file, text, size) : g_bytes_ref (file);
}
