#include "base/ink-reads.h"

static void
clear_search (gpointer data)
{
  InkSearch *search = data;

  g_free (search->folder);
  g_free (search->key);
}

InkReads *
ink_reads_new (void)
{
  InkReads *reads = g_new (InkReads, 1);

  *reads = (InkReads) { g_ptr_array_new_with_free_func (g_free), g_array_new (FALSE, FALSE, sizeof (InkSearch)),
                        g_hash_table_new (g_str_hash, g_str_equal) };
  g_array_set_clear_func (reads->searches, clear_search);
  return reads;
}

void
ink_reads_free (InkReads *reads)
{
  g_hash_table_unref (reads->known);
  g_array_unref (reads->searches);
  g_ptr_array_unref (reads->files);
  g_free (reads);
}

void
ink_reads_add_file (InkReads *reads, const char *path)
{
  if (! reads || g_hash_table_contains (reads->known, path))
    return;

  char *own = g_strdup (path);

  g_ptr_array_add (reads->files, own);
  g_hash_table_add (reads->known, own);
}

void
ink_reads_add_search (InkReads *reads, const char *folder, InkNameKeyFunc key_of, const char *key)
{
  if (reads)
    g_array_append_val (reads->searches, ((InkSearch) { g_strdup (folder), key_of, g_strdup (key) }));
}
