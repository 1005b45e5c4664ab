#include "sources/volume/ink-color-table.h"

#include "base/ink-error.h"
#include "base/ink-file.h"

#define MOST_BYTES (16 << 20)

#define GAP "[\\s,;]+"
#define NUMBER "^\\s*\"?(?<number>\\d{1,9})\"?" GAP
#define BYTES "(?<r>\\d{1,3})" GAP "(?<g>\\d{1,3})" GAP "(?<b>\\d{1,3})"

/* The first that fits a line is taken. */
static const char *const forms[] = {
  NUMBER BYTES "(?:" GAP "[\\d.]+){3}" GAP "\"(?<name>.*)\"",                     /* ITK-SNAP */
  NUMBER "\"?(?<name>.+?)\"?" GAP "(?:.*" GAP ")?\"?#(?<hex>[[:xdigit:]]{6})\\b", /* BIDS */
  NUMBER "\"?(?<name>\\S+?)\"?\\s+" BYTES "(?:\\s+\\d+)?\\s*$",                   /* FreeSurfer and Slicer */
  NUMBER "\"?(?<name>.+?)\"?" GAP BYTES "(?:" GAP "\\d+)?[\\s,;]*$",
  NUMBER "(?<name>[^\\s,;\"]+)\\s+\\d{4,}\\s*$", /* MRIcron, with a code of the atlas's own */
  NUMBER "(?|\"(?<name>[^\"]+)\"|(?<name>[^\\t,;]+))",
};

static void
free_entry (gpointer entry)
{
  g_free (((InkLabelEntry *) entry)->name);
  g_free (entry);
}

/* -1 if the form has no such part. */
static int
number_in (const GMatchInfo *match, const char *part, int base)
{
  g_autofree char *text = g_match_info_fetch_named (match, part);

  return text && *text ? (int) g_ascii_strtoll (text, NULL, base) : -1;
}

static void
add_entry (GHashTable *table, const GMatchInfo *match)
{
  const int    hex = number_in (match, "hex", 16);
  const InkRgb bytes =
      hex >= 0 ? (InkRgb) { hex >> 16, hex >> 8 & 255, hex & 255 }
               : (InkRgb) { number_in (match, "r", 10), number_in (match, "g", 10), number_in (match, "b", 10) };
  InkLabelEntry entry = { g_strstrip (g_match_info_fetch_named (match, "name")),
                          bytes.r >= 0 && ink_rgb_max (bytes) <= 255, ink_rgb_scale (bytes, 1 / 255.0f) };

  g_hash_table_insert (table, GINT_TO_POINTER (number_in (match, "number", 10)), g_memdup2 (&entry, sizeof entry));
}

GHashTable *
ink_color_table_read (const char *path, GError **error)
{
  g_autoptr (GBytes) file = ink_file_read_text (path, error);

  if (! file)
    return NULL;

  const gsize      size        = g_bytes_get_size (file) <= MOST_BYTES ? g_bytes_get_size (file) : 0;
  g_autofree char *name        = g_filename_display_name (path),
                  *text        = size ? g_strndup (g_bytes_get_data (file, NULL), size) : g_strdup ("");
  g_auto (GStrv)         lines = g_strsplit_set (text, "\r\n", -1);
  g_autoptr (GHashTable) table = g_hash_table_new_full (NULL, NULL, NULL, free_entry);

  if (! g_utf8_validate (text, -1, NULL))
    {
      ink_fail (error, INK_ERROR_INPUT, _ ("The color table “%s” is not UTF-8 text. Save it as UTF-8."), name);
      return NULL;
    }
  for (gsize k = G_N_ELEMENTS (forms); k-- > 0;)
    {
      g_autoptr (GRegex) form = g_regex_new (forms[k], 0, 0, NULL);

      for (char **line = lines; *line; line++)
        {
          g_autoptr (GMatchInfo) match = NULL;

          if (strlen (*line) < 1000 && g_regex_match (form, *line, 0, &match))
            add_entry (table, match);
        }
    }
  if (g_hash_table_size (table))
    return g_steal_pointer (&table);
  ink_fail (error, INK_ERROR_INPUT,
            _ ("“%s” is not a color table. Each of its lines needs a label’s number and a name, and may go on with "
               "red, green and blue."),
            name);
  return NULL;
}

GHashTable *
ink_color_table_beside (const char *labels, InkReads *reads)
{
  static const char *const endings[] = { ".ctbl", ".label", ".lut", ".tsv", ".csv", ".txt", ".nii.txt" };
  g_autofree char         *stem      = ink_file_stem (labels);
  GHashTable              *table     = NULL;

  for (gsize i = 0; ! table && i < G_N_ELEMENTS (endings); i++)
    {
      g_autofree char *name = g_strconcat (stem, endings[i], NULL),
                      *path = ink_file_find_companion (labels, name, reads);

      table = path ? ink_color_table_read (path, NULL) : NULL;
    }
  return table;
}
