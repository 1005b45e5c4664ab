#include "base/ink-shelf.h"

typedef struct
{
  char          *key;
  gpointer       value;
  GDestroyNotify free_value;
  int            holders;
} Entry;

static void
free_entry (gpointer data)
{
  Entry *entry = data;

  entry->free_value (entry->value);
  g_free (entry->key);
  g_free (entry);
}

InkShelf *
ink_shelf_new (void)
{
  return g_ptr_array_new_with_free_func (free_entry);
}

gpointer
ink_shelf_take (InkShelf *shelf, const char *key)
{
  for (guint i = 0; i < shelf->len; i++)
    {
      Entry *entry = shelf->pdata[i];

      if (g_str_equal (entry->key, key))
        {
          entry->holders++;
          return entry->value;
        }
    }
  return NULL;
}

gpointer
ink_shelf_put (InkShelf *shelf, const char *key, gpointer value, GDestroyNotify free_value)
{
  if (value)
    g_ptr_array_add (shelf, g_memdup2 (&(Entry) { g_strdup (key), value, free_value, 1 }, sizeof (Entry)));
  return value;
}

void
ink_shelf_release (InkShelf *shelf, gconstpointer value)
{
  for (guint i = shelf->len; i-- > 0;)
    if (((Entry *) shelf->pdata[i])->value == value && --((Entry *) shelf->pdata[i])->holders == 0)
      g_ptr_array_remove_index (shelf, i);
}
