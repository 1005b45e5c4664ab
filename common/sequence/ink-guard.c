#include "sequence/ink-guard.h"

#include "base/ink-error.h"
#include "base/ink-file.h"
#include "sequence/ink-numbering.h"

struct _InkGuard
{
  GHashTable *files;    /* A set of identities. */
  GHashTable *searches; /* For each InkNameKeyFunc, a set of a folder's identity and a key. */
  GPtrArray  *patterns;
};

static char *
identity_in (const char *folder, const char *name)
{
  g_autofree char *identity = ink_file_identity (folder);

  return g_strconcat (identity ? identity : folder, "/", name, NULL);
}

/* A file that is missing has only its place. */
static char *
place_of (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path), *name = g_path_get_basename (path);
  char            *identity = ink_file_identity (path);

  return identity ? identity : identity_in (folder, name);
}

static GHashTable *
new_set (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

InkGuard *
ink_guard_new (void)
{
  const InkGuard guard = { new_set (), g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref),
                           g_ptr_array_new_with_free_func (g_free) };

  return g_memdup2 (&guard, sizeof guard);
}

void
ink_guard_free (InkGuard *guard)
{
  g_hash_table_unref (guard->files);
  g_hash_table_unref (guard->searches);
  g_ptr_array_unref (guard->patterns);
  g_free (guard);
}

void
ink_guard_add_reads (InkGuard *guard, const InkReads *reads)
{
  for (guint i = 0; i < reads->files->len; i++)
    g_hash_table_add (guard->files, place_of (reads->files->pdata[i]));
  for (guint i = 0; i < reads->searches->len; i++)
    {
      const InkSearch *search = &g_array_index (reads->searches, InkSearch, i);

      if (! g_hash_table_contains (guard->searches, search->key_of))
        g_hash_table_insert (guard->searches, search->key_of, new_set ());
      g_hash_table_add (g_hash_table_lookup (guard->searches, search->key_of),
                        identity_in (search->folder, search->key));
    }
}

void
ink_guard_add_pattern (InkGuard *guard, const char *pattern)
{
  g_ptr_array_add (guard->patterns, g_strdup (pattern));
}

static gboolean
is_searched_for (const InkGuard *guard, const char *folder, const char *name)
{
  GHashTableIter each;
  gpointer       key_of, keys;

  for (g_hash_table_iter_init (&each, guard->searches); g_hash_table_iter_next (&each, &key_of, &keys);)
    {
      g_autofree char *key = ((InkNameKeyFunc) key_of) (name), *wanted = key ? identity_in (folder, key) : NULL;

      if (wanted && g_hash_table_contains (keys, wanted))
        return TRUE;
    }
  return FALSE;
}

static gboolean
fits_pattern (const InkGuard *guard, const char *folder, const char *name)
{
  int frame;

  for (guint i = 0; i < guard->patterns->len; i++)
    if (ink_numbering_read (guard->patterns->pdata[i], name, &frame))
      {
        g_autofree char *other = g_path_get_dirname (guard->patterns->pdata[i]);
        g_autofree char *here = place_of (folder), *there = place_of (other);

        if (g_str_equal (here, there))
          return TRUE;
      }
  return FALSE;
}

gboolean
ink_guard_check (const InkGuard *guard, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path), *name = g_path_get_basename (path);
  g_autofree char *place = place_of (path), *shown = g_filename_display_name (path);

  if (g_hash_table_contains (guard->files, place))
    return ink_fail (error, INK_ERROR_OUTPUT,
                     _ ("The output “%s” is also an input, and would be overwritten. Choose another name or folder."),
                     shown);
  if (is_searched_for (guard, folder, name) || fits_pattern (guard, folder, name))
    return ink_fail (error, INK_ERROR_OUTPUT,
                     _ ("The output “%s” would be taken for an input, such as a slice, a pass or a texture. Choose "
                        "another folder."),
                     shown);
  return TRUE;
}
