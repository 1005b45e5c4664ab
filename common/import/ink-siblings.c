#include "import/ink-siblings.h"

#include "scene/ink-names.h"

typedef struct
{
  InkNameHint hint;
  char       *stem, *frame;
} Name;

static void
clear_name (Name *name)
{
  g_free (name->stem);
  g_free (name->frame);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Name, clear_name)

/* "Shot 2_Depth.0012.png" has the stem "shot2" and the frame "0012". Two digits or fewer may be a count of bits. */
static Name
parse (const char *file_name)
{
  Name        name = { ink_names_read (file_name) };
  const char *end = strrchr (file_name, '.') ? strrchr (file_name, '.') : file_name + strlen (file_name), *digits = end;
  GString    *stem = g_string_new (NULL);

  while (digits > file_name && g_ascii_isdigit (digits[-1]))
    digits--;
  if (end - digits < 3)
    digits = end;
  for (const char *c = file_name; c < (name.hint.rank ? file_name + name.hint.stem : digits); c++)
    if (g_ascii_isalnum (*c) || *c & 0x80)
      g_string_append_c (stem, g_ascii_tolower (*c));
  name.stem  = g_string_free (stem, FALSE);
  name.frame = g_strndup (digits, end - digits);
  if (! name.hint.rank)
    name.hint.tag.role = INK_ROLE_COLOR;
  return name;
}

/* Among files of one role: by the name, then floating point before 16 bits before the rest. */
static int
merit (const char *file_name, const Name *name)
{
  return 4 * (name->hint.rank - name->hint.terse) +
         (ink_name_is_float_file (file_name) ? 3 : (strstr (file_name, "16") != NULL) + (name->hint.tag.encoding == 0));
}

GStrv
ink_siblings_find (const char *path)
{
  g_autofree char         *folder                 = g_path_get_dirname (path);
  g_autofree char         *base                   = g_path_get_basename (path);
  g_autoptr (GDir)         listing                = g_dir_open (folder, 0, NULL);
  g_autoptr (GStrvBuilder) found                  = g_strv_builder_new ();
  g_auto (Name)            own                    = parse (base);
  char                    *best[INK_ROLE_OTHER]   = { NULL };
  int                      merits[INK_ROLE_OTHER] = { 0 };

  for (const char *entry; listing && (entry = g_dir_read_name (listing));)
    {
      g_auto (Name) other = parse (entry);
      const InkRole role  = other.hint.tag.role;

      if (role == INK_ROLE_OTHER || role == own.hint.tag.role || ! g_str_equal (own.stem, other.stem) ||
          ! g_str_equal (own.frame, other.frame) ||
          ! g_regex_match_simple ("\\.(png|exr|tiff?|jpe?g|pfm|tga)$", entry, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        continue;
      if (! best[role] || merit (entry, &other) > merits[role] ||
          (merit (entry, &other) == merits[role] && strlen (entry) < strlen (best[role])))
        {
          g_set_str (&best[role], entry);
          merits[role] = merit (entry, &other);
        }
    }
  for (int role = 0; role < INK_ROLE_OTHER; role++)
    if (best[role])
      {
        g_autofree char *sibling = g_build_filename (folder, best[role], NULL);

        g_strv_builder_add (found, sibling);
        g_free (best[role]);
      }
  return g_strv_builder_end (found);
}
