#include "scene/ink-object-table.h"

#include "base/ink-little-endian.h"

#define VERSION 1
#define TYPE "(ua(ubsuy))"

static void
clear_object (gpointer object)
{
  g_free (((InkObject *) object)->name);
}

GArray *
ink_object_table_new (void)
{
  GArray *table = g_array_new (FALSE, FALSE, sizeof (InkObject));

  g_array_set_clear_func (table, clear_object);
  return table;
}

void
ink_object_table_add (GArray *table, InkObject object)
{
  if (! *object.name && ! object.whole && ! object.kind)
    return;
  object.name = g_utf8_make_valid (object.name, -1);
  g_array_append_val (table, object);
}

GArray *
ink_object_table_copy (const GArray *table)
{
  GArray *copy = ink_object_table_new ();

  for (guint i = 0; i < table->len; i++)
    ink_object_table_add (copy, g_array_index (table, InkObject, i));
  return copy;
}

InkObjectKind
ink_object_kind (const InkObject *entry, gboolean is_material)
{
  static const struct
  {
    const char   *word;
    InkObjectKind kind;
  } words[] = { { "glass", INK_OBJECT_GLASS },  { "windshield", INK_OBJECT_GLASS }, { "windscreen", INK_OBJECT_GLASS },
                { "chrome", INK_OBJECT_METAL }, { "steel", INK_OBJECT_METAL },      { "alumin", INK_OBJECT_METAL },
                { "brass", INK_OBJECT_METAL },  { "alloy", INK_OBJECT_METAL } };
  g_autofree char *name = g_ascii_strdown (is_material || entry->is_material ? entry->name : "", -1);

  if (entry->kind == INK_OBJECT_CUT)
    return INK_OBJECT_SOLID;
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (entry->kind != INK_OBJECT_GLASS && strstr (name, words[i].word))
      return words[i].kind;
  return entry->kind;
}

char *
ink_object_stem (const char *name)
{
  gsize length = strlen (name);

  while (length && strchr ("0123456789 ._:-#()<>", name[length - 1]))
    length--;
  return g_strndup (name, length);
}

GStrv
ink_object_table_names (const GArray *table, const InkPlane *ids)
{
  g_autoptr (GStrvBuilder) names  = g_strv_builder_new ();
  g_autoptr (GHashTable)   listed = g_hash_table_new (g_str_hash, g_str_equal), known = g_hash_table_new (NULL, NULL);

  for (guint i = 0; table && i < table->len; i++)
    {
      const InkObject *object = &g_array_index (table, InkObject, i);

      if (! object->is_material && *object->name && g_hash_table_add (listed, object->name))
        g_strv_builder_add (names, object->name);
      if ((! object->is_material && *object->name) || object->whole)
        g_hash_table_add (known, GUINT_TO_POINTER (object->id));
    }
  for (gsize i = 0; i < ink_plane_pixels (ids); i++)
    if (ids->data[i] > 0 && (i == 0 || ids->data[i] != ids->data[i - 1]) &&
        g_hash_table_add (known, GUINT_TO_POINTER ((guint) ids->data[i])))
      {
        g_autofree char *number = g_strdup_printf ("%u", (guint) ids->data[i]);

        g_strv_builder_add (names, number);
      }
  return g_strv_builder_end (names);
}

GBytes *
ink_object_table_store (const GArray *table)
{
  g_autoptr (GVariantBuilder) list = g_variant_builder_new (G_VARIANT_TYPE ("a(ubsuy)"));

  for (const InkObject *each = (InkObject *) table->data; each < (InkObject *) table->data + table->len; each++)
    g_variant_builder_add (list, "(ubsuy)", each->id, each->is_material, each->name, each->whole, each->kind);

  g_autoptr (GVariant) whole = ink_little_endian (g_variant_new (TYPE, VERSION, list));

  return g_variant_get_data_as_bytes (whole);
}

GArray *
ink_object_table_load (GBytes *stored)
{
  g_autoptr (GVariant)     whole = ink_little_endian (g_variant_new_from_bytes (G_VARIANT_TYPE (TYPE), stored, FALSE));
  g_autoptr (GVariantIter) list  = NULL;
  GArray                  *table = ink_object_table_new ();
  guint32                  version;
  guint8                   kind;

  g_variant_get (whole, TYPE, &version, &list);
  for (InkObject each; version == VERSION && g_variant_iter_next (list, "(ub&suy)", &each.id, &each.is_material,
                                                                  &each.name, &each.whole, &kind);)
    ink_object_table_add (table, (InkObject) { each.id, each.is_material, each.name, each.whole,
                                               kind <= INK_OBJECT_CUT ? kind : INK_OBJECT_SOLID });
  return table;
}
