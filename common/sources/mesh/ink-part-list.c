#include "sources/mesh/ink-part-list.h"

#include "base/ink-file.h"
#include "scene/ink-object-list.h"

GArray *
ink_part_list_table (const InkMesh *mesh, const InkPartShape *shapes)
{
  GArray *table = ink_object_table_copy (mesh->objects);

  for (guint32 id = 1; id <= mesh->n_ids; id++)
    {
      const guint part = mesh->id_faces[id - 1].part;

      if (part >= mesh->n_parts)
        continue;
      for (const InkGroup *group = ink_mesh_part_group (mesh, part); group; group = group->outer)
        ink_object_table_add (table, (InkObject) { id, FALSE, group->name });
      if (shapes[part].is_fastener)
        ink_object_table_add (table, (InkObject) { id, FALSE, (char *) INK_FASTENERS });
    }
  return table;
}

/* Notes for @name whether all that it stands for is chosen. */
static void
vote (GHashTable *usable, const char *name, gboolean chosen)
{
  char *key = ink_file_fold_name (name);

  if (! chosen || ! g_hash_table_contains (usable, key))
    g_hash_table_insert (usable, key, GINT_TO_POINTER (chosen));
  else
    g_free (key);
}

static gboolean
is_usable (GHashTable *usable, const char *name)
{
  g_autofree char *key = ink_file_fold_name (name);

  return name[strspn (name, "0123456789- ")] && ! strpbrk (name, ",;*?:") && g_hash_table_lookup (usable, key);
}

char *
ink_part_list_spell (const InkMesh *mesh, const guint8 *chosen)
{
  g_autoptr (GHashTable) usable = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                         listed = g_hash_table_new (g_str_hash, g_str_equal);
  GString *text                 = g_string_new (NULL);

  for (guint part = 0; part < mesh->n_parts; part++)
    {
      vote (usable, ink_mesh_part_name (mesh, part), chosen[part]);
      for (const InkGroup *group = ink_mesh_part_group (mesh, part); group; group = group->outer)
        vote (usable, group->name, chosen[part]);
    }
  for (guint part = 0; part < mesh->n_parts; part++)
    {
      const char *name = ink_mesh_part_name (mesh, part);

      for (const InkGroup *group = ink_mesh_part_group (mesh, part); chosen[part] && group; group = group->outer)
        name = is_usable (usable, group->name) ? group->name : name;
      if (chosen[part] && ! is_usable (usable, name))
        g_string_append_printf (text, "%s%u", text->len ? "," : "", part + 1);
      else if (chosen[part] && g_hash_table_add (listed, (gpointer) name))
        g_string_append_printf (text, "%s%s", text->len ? "," : "", name);
    }
  return g_string_free (text, FALSE);
}
