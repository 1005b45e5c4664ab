#include "image/ink-parasites.h"

void
ink_parasite_attach (GimpItem *item, const char *name, GKeyFile *record)
{
  gsize            length;
  g_autofree char *text     = g_key_file_to_data (record, &length, NULL);
  GimpParasite    *parasite = gimp_parasite_new (name, GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE, length, text);

  gimp_item_attach_parasite (item, parasite);
  gimp_parasite_free (parasite);
}

gboolean
ink_parasite_exists (GimpItem *item, const char *name)
{
  g_auto (GStrv) names = gimp_item_get_parasite_list (item);

  return names && g_strv_contains ((const char *const *) names, name);
}

GKeyFile *
ink_parasite_read (GimpItem *item, const char *name, GError **error)
{
  GimpParasite *parasite = ink_parasite_exists (item, name) ? gimp_item_get_parasite (item, name) : NULL;
  guint32       length;

  if (! parasite)
    return NULL;

  const char *text   = gimp_parasite_get_data (parasite, &length);
  GKeyFile   *record = ink_record_parse (text ? text : "", length, error);

  gimp_parasite_free (parasite);
  return record;
}
