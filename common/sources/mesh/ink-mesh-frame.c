#include "sources/mesh/ink-mesh-frame.h"

#include <string.h>

#define PLY_HEAD 65536
#define STL_HEAD 84
#define STL_FACE 50
#define ZIP_TAIL 65536
#define ZIP_ENTRY 46
#define ZIP_LENGTH 24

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
      count +=
          (gsize) (end - at) > length && g_ascii_strncasecmp (at, word, length) == 0 && g_ascii_isspace (at[length]);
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

static gboolean
is_blank (char c)
{
  return c == ' ' || c == '\t';
}

/* Assimp skips an indented line, takes spaces at the end of one for part of a name, and cuts an object's name short. */
static GBytes *
tidy_lines (const char *text, gsize size)
{
  char *out = g_malloc (size + 1), *to = out;

  for (const char *at = text, *end = text + size; at < end;)
    {
      while (at < end && is_blank (*at))
        at++;

      char *const line = to;

      while (at < end && *at != '\n' && *at != '\r')
        *to++ = *at++;
      while (to > line && is_blank (to[-1]))
        to--;
      for (char *name = line + 2; to - line > 2 && line[0] == 'o' && is_blank (line[1]) && name < to; name++)
        *name = *name == ' ' && ! is_blank (name[-1]) ? *INK_SPACE_IN_NAME : *name;
      if (at < end)
        *to++ = *at++;
    }
  return g_bytes_new_take (out, to - out);
}

/* Assimp knows the words of an STL only in lower case. */
static GBytes *
lower_words (GBytes *file, const char *text, gsize size)
{
  if (memchr (text, 0, size) ||
      (g_strstr_len (text, MIN (size, 512), "solid") && g_strstr_len (text, MIN (size, 2048), "vertex")))
    return g_bytes_ref (file);
  return g_bytes_new_take (g_ascii_strdown (text, (gssize) size), size);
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
  if (g_str_equal (extension, "obj") || g_str_equal (extension, "mtl"))
    return tidy_lines (text, size);
  if (g_str_equal (extension, "stl"))
    return lower_words (file, text, size);
  return g_str_equal (extension, "ply") ? mend_ply (file, text, size) : g_bytes_ref (file);
}

/* The first version lists its meshes by name. */
gboolean
ink_mesh_frame_is_gltf2 (GBytes *file, const char *extension)
{
  gsize              size;
  const char        *text  = g_bytes_get_data (file, &size);
  g_autoptr (GRegex) first = g_regex_new ("^glTF\\x01|\"meshes\"\\s*:\\s*\\{", G_REGEX_RAW, 0, NULL);

  return (g_str_equal (extension, "gltf") || g_str_equal (extension, "glb")) &&
         ! g_regex_match_full (first, text, (gssize) MIN (size, *text == 'g' ? 5 : G_MAXINT), 0, 0, NULL, NULL);
}

guint64
ink_mesh_frame_unpacked_size (GBytes *file)
{
  gsize       size;
  const char *text = g_bytes_get_data (file, &size);
  guint64     sum  = 0;

  /* The entries of its directory lie at its end. A size of all ones stands for one that is given elsewhere. */
  for (gsize at = size - MIN (size, ZIP_TAIL); at + ZIP_ENTRY <= size && memcmp (text, "PK\3\4", 4) == 0; at++)
    if (memcmp (text + at, "PK\1\2", 4) == 0)
      {
        guint32 length;

        memcpy (&length, text + at + ZIP_LENGTH, sizeof length);
        sum += length == G_MAXUINT32 ? 0 : GUINT32_FROM_LE (length);
      }
  return sum;
}
