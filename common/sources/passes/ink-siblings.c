#include "sources/passes/ink-siblings.h"

#include "base/ink-file.h"
#include "sources/passes/ink-names.h"

#define PASS_EXTENSIONS "png,exr,tif,tiff,jpg,jpeg,pfm,tga"

/* Outweighs all other merits of a file. */
#define SAME_NUMBER 1000

struct _InkSiblings
{
  GHashTable *folders; /* For each path of one, a table from a key to the array of the names that have it. */
};

typedef struct
{
  InkNameHint hint;
  char       *stem, *frame;
  char       *number; /* What the name ends in, however short, and with its minus sign. */
} Name;

static void
clear_name (Name *name)
{
  g_free (name->stem);
  g_free (name->frame);
  g_free (name->number);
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

  const char *sign = digits > file_name && digits < end && digits[-1] == '-' ? digits - 1 : digits;

  name.number = g_strndup (sign, end - sign);
  if (end - digits < 3)
    digits = end;
  for (const char *c = file_name; c < (name.hint.rank ? file_name + name.hint.stem : digits); c++)
    if (g_ascii_isalnum (*c) || *c & 0x80)
      g_string_append_c (stem, g_ascii_tolower (*c));
  /* "Image" is how Blender names the color among its passes, and how anyone may name a render. */
  if (g_str_has_suffix (stem->str, "image"))
    g_string_truncate (stem, stem->len - strlen ("image"));
  name.stem  = g_string_free (stem, FALSE);
  name.frame = g_strndup (digits, end - digits);
  if (! name.hint.rank)
    name.hint.tag.role = INK_ROLE_COLOR;
  return name;
}

static char *
key_for (const Name *name, InkRole role)
{
  return g_strdup_printf ("%d/%s/%s", role, name->stem, name->frame);
}

static char *
key_of (const char *file_name)
{
  if (! ink_file_has_extension (file_name, PASS_EXTENSIONS))
    return NULL;

  g_auto (Name) name = parse (file_name);

  return key_for (&name, name.hint.tag.role);
}

/* Among files of one role: by the number, by the name, then floating point before 16 bits before the rest. */
static int
merit (const char *file_name, const Name *name, const Name *own)
{
  return SAME_NUMBER * (*own->number && g_str_equal (name->number, own->number)) +
         4 * (name->hint.rank - name->hint.terse) +
         (ink_name_is_float_file (file_name) ? 3 : (strstr (file_name, "16") != NULL) + (name->hint.tag.encoding == 0));
}

static gboolean
is_of_another_frame (const Name *name, const Name *own)
{
  const int number = abs (atoi (name->number));

  return ! *own->frame && *own->number && *name->number && number != abs (atoi (own->number)) && number != 8 &&
         number != 16 && number != 32;
}

static const char *
best_of (const GPtrArray *names, const Name *own)
{
  const char *best       = NULL;
  int         best_merit = 0;

  for (guint i = 0; names && i < names->len; i++)
    {
      const char   *entry       = names->pdata[i];
      g_auto (Name) other       = parse (entry);
      const int     other_merit = merit (entry, &other, own);

      if (! is_of_another_frame (&other, own) &&
          (! best || other_merit > best_merit || (other_merit == best_merit && strlen (entry) < strlen (best))))
        {
          best       = entry;
          best_merit = other_merit;
        }
    }
  return best;
}

static GHashTable *
list_by_key (const char *folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  GHashTable      *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);

  for (const char *entry; listing && (entry = g_dir_read_name (listing));)
    {
      g_autofree char *key = key_of (entry);

      if (key && ! g_hash_table_contains (names, key))
        g_hash_table_insert (names, g_strdup (key), g_ptr_array_new_with_free_func (g_free));
      if (key)
        g_ptr_array_add (g_hash_table_lookup (names, key), g_strdup (entry));
    }
  return names;
}

InkSiblings *
ink_siblings_new (void)
{
  InkSiblings *siblings = g_new (InkSiblings, 1);

  siblings->folders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_hash_table_unref);
  return siblings;
}

void
ink_siblings_free (InkSiblings *siblings)
{
  g_hash_table_unref (siblings->folders);
  g_free (siblings);
}

void
ink_siblings_note (InkSiblings *siblings, const char *path, InkReads *reads)
{
  g_autofree char *folder = g_path_get_dirname (path), *base = g_path_get_basename (path);
  g_auto (Name)    own = parse (base);

  if (! g_hash_table_contains (siblings->folders, folder))
    g_hash_table_insert (siblings->folders, g_strdup (folder), list_by_key (folder));
  for (InkRole role = 0; role < INK_ROLE_OTHER; role++)
    if (role != own.hint.tag.role)
      {
        g_autofree char *key = key_for (&own, role);
        const char *best = best_of (g_hash_table_lookup (g_hash_table_lookup (siblings->folders, folder), key), &own);
        g_autofree char *sibling = best ? g_build_filename (folder, best, NULL) : NULL;

        ink_reads_add_search (reads, folder, key_of, key);
        if (sibling)
          ink_reads_add_file (reads, sibling);
      }
}

GStrv
ink_siblings_find (const char *path)
{
  g_autoptr (InkSiblings)  siblings = ink_siblings_new ();
  g_autoptr (InkReads)     reads    = ink_reads_new ();
  g_autoptr (GStrvBuilder) found    = g_strv_builder_new ();

  ink_siblings_note (siblings, path, reads);
  for (guint i = 0; i < reads->files->len; i++)
    g_strv_builder_add (found, reads->files->pdata[i]);
  return g_strv_builder_end (found);
}
