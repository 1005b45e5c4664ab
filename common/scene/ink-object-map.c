#include "scene/ink-object-map.h"

/* Added to the numbers of a material pass, which are not those of the objects. */
#define OF_MATERIAL 0x80000000u

/* The share of an object that must lie in a box. */
#define WITHIN 0.9f

static void
copy_entries (GArray *table, const GArray *from, gboolean are_materials)
{
  for (guint i = 0; from && i < from->len; i++)
    {
      const InkObject *entry = &g_array_index (from, InkObject, i);

      ink_object_table_add (table, are_materials ? (InkObject) { entry->id | OF_MATERIAL, TRUE, entry->name,
                                                                 .kind = ink_object_kind (entry, TRUE) }
                                                 : *entry);
    }
}

InkObjectMap *
ink_object_map_new (const InkScene *scene, const InkPlane *ids)
{
  InkObjectMap *map = g_atomic_rc_box_new (InkObjectMap);

  *map = (InkObjectMap) { ink_plane_ref (ids),
                          ink_plane_ref (scene->materials),
                          ink_plane_ref (scene->depth.nearness),
                          ink_object_table_new (),
                          scene->zoom,
                          ! scene->has_ids };
  copy_entries (map->table, scene->objects, FALSE);
  copy_entries (map->table, scene->material_table, TRUE);
  return map;
}

InkObjectMap *
ink_object_map_ref (const InkObjectMap *map)
{
  return g_atomic_rc_box_acquire ((InkObjectMap *) map);
}

static void
clear (gpointer data)
{
  InkObjectMap *map = data;

  ink_plane_unref (map->ids);
  ink_plane_unref (map->materials);
  ink_plane_unref (map->nearness);
  g_array_unref (map->table);
}

void
ink_object_map_unref (InkObjectMap *map)
{
  if (map)
    g_atomic_rc_box_release_full (map, clear);
}

InkPlane *
ink_object_map_select (const InkObjectMap *map, const InkObjectList *list, const InkJob *job)
{
  InkPlane *selected = ink_plane_new (map->ids->width, map->ids->height, 1);

  INK_PARALLEL_FOR (job, y, selected->height)
    {
      guint    last_id = G_MAXUINT, last_material = 0;
      gboolean held = FALSE;

      for (gsize i = (gsize) y * selected->width; i < (gsize) (y + 1) * selected->width; i++)
        {
          const guint id       = ink_object_map_id (map, i);
          const guint material = map->materials && map->nearness->data[i] > 0 ? (guint) map->materials->data[i] : 0;

          if (id != last_id || material != last_material)
            held = ink_object_list_group (list, id) ||
                   g_hash_table_contains (list->named, GUINT_TO_POINTER (material | OF_MATERIAL));
          selected->data[i] = held;
          last_id           = id;
          last_material     = material;
        }
    }
  return selected;
}

static const InkObject *
entry_of (const InkObjectMap *map, guint id, gboolean is_material)
{
  for (guint i = 0; i < map->table->len; i++)
    {
      const InkObject *entry = &g_array_index (map->table, InkObject, i);

      if (entry->id == id && ! entry->is_material == ! is_material && *entry->name)
        return entry;
    }
  return NULL;
}

char *
ink_object_map_spell (const InkObjectMap *map, guint id)
{
  const InkObject *entry = entry_of (map, id, FALSE);

  return entry ? ink_object_list_spell (entry) : g_strdup_printf ("%u", id);
}

char *
ink_object_map_item_at (const InkObjectMap *map, gsize pixel, gboolean material)
{
  const guint id = ink_object_map_id (map, pixel);

  if (! material)
    return id ? ink_object_map_spell (map, id) : NULL;

  const InkObject *entry =
      entry_of (map, map->materials ? (guint) map->materials->data[pixel] | OF_MATERIAL : id, TRUE);

  return entry && map->nearness->data[pixel] > 0 ? ink_object_list_spell (entry) : NULL;
}

static int
compare_naturally (gconstpointer a, gconstpointer b)
{
  g_autofree char *first = g_utf8_collate_key_for_filename (a, -1), *second = g_utf8_collate_key_for_filename (b, -1);

  return strcmp (first, second);
}

/* Takes over @set, a set of texts. */
static void
add_sorted (GPtrArray *items, GHashTable *set)
{
  GPtrArray *own = g_hash_table_steal_all_keys (set);

  g_ptr_array_sort_values (own, compare_naturally);
  g_ptr_array_extend_and_steal (items, own);
  g_hash_table_unref (set);
}

static GHashTable *
new_set (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

GStrv
ink_object_map_items (const InkObjectMap *map)
{
  GPtrArray     *items   = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  GHashTable    *sets[2] = { new_set (), new_set () };
  g_auto (GStrv) names   = ink_object_table_names (map->table, map->ids);

  for (char **name = names; *name; name++)
    if (! (*name)[strspn (*name, "0123456789")])
      g_hash_table_add (sets[0], g_strdup (*name));
  for (guint i = 0; i < map->table->len; i++)
    {
      const InkObject *entry = &g_array_index (map->table, InkObject, i);

      if (*entry->name)
        g_hash_table_add (sets[entry->is_material != 0], ink_object_list_spell (entry));
    }
  add_sorted (items, sets[0]);
  add_sorted (items, sets[1]);
  return (GStrv) g_ptr_array_free (items, FALSE);
}

typedef struct
{
  const InkObjectMap *from, *to;
  const InkJob       *job;
} Carrying;

/* The objects of @map of which more than @share lies on @selected, which is stretched over it. */
static void
add_lying_on (GHashTable *items, const InkObjectMap *map, const InkPlane *selected, float share)
{
  g_autoptr (GHashTable) leads = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  const float            scale = (float) selected->width / map->ids->width;
  double                *lead  = NULL;
  gpointer               id    = NULL;
  GHashTableIter         each;

  for (int y = 0; y < map->ids->height; y++)
    for (int x = 0; x < map->ids->width; x++)
      {
        gpointer own = GUINT_TO_POINTER (ink_object_map_id (map, (gsize) y * map->ids->width + x));

        lead = lead && own == id ? lead : g_hash_table_lookup (leads, own);
        if (! lead)

          g_hash_table_insert (leads, own, lead = g_new0 (double, 1));
        id = own;
        *lead += *ink_plane_under (selected, (InkVec) { (x + 0.5f) * scale, (y + 0.5f) * scale }) - share;
      }
  for (g_hash_table_iter_init (&each, leads); g_hash_table_iter_next (&each, &id, (gpointer *) &lead);)
    if (*lead > 0)
      g_hash_table_add (items, ink_object_map_spell (map, GPOINTER_TO_UINT (id)));
}

GStrv
ink_object_map_items_within (const InkObjectMap *map, InkRect box)
{
  g_autoptr (InkPlane) inside = ink_plane_new (map->ids->width, map->ids->height, 1);
  GPtrArray           *items  = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  GHashTable          *set    = new_set ();

  for (int y = 0; y < inside->height; y++)
    for (int x = 0; x < inside->width; x++)
      *ink_plane_at (inside, x, y) = ink_rect_holds (box, (int) (x * map->zoom), (int) (y * map->zoom));
  add_lying_on (set, map, inside, WITHIN);
  add_sorted (items, set);
  return (GStrv) g_ptr_array_free (items, FALSE);
}

/* Adds the names in @list, and returns whether any has another number now. */
static gboolean
add_names (GHashTable *items, const Carrying *carrying, const InkObjectList *list)
{
  gboolean moved = FALSE;

  for (guint i = 0; i < carrying->from->table->len; i++)
    {
      const InkObject *entry = &g_array_index (carrying->from->table, InkObject, i);

      if (entry->is_material || ! *entry->name || ! ink_object_list_group (list, entry->id))
        continue;

      const InkObject *now = entry_of (carrying->to, entry->id, FALSE);

      moved |= ! now || ! g_str_equal (now->name, entry->name);
      g_hash_table_add (items, ink_object_list_spell (entry));
    }
  return moved;
}

static gboolean
carry_numbers (const GMatchInfo *match, GString *text, gpointer data)
{
  const Carrying           *carrying = data;
  g_autofree char          *numbers  = g_match_info_fetch (match, 0);
  g_autoptr (InkObjectList) list     = ink_object_list_parse ("", numbers, carrying->from->table, NULL);
  g_autoptr (InkPlane)      selected = list ? ink_object_map_select (carrying->from, list, carrying->job) : NULL;
  g_autoptr (GPtrArray)     items    = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  GHashTable               *set      = new_set ();

  if (list && (carrying->from->found || add_names (set, carrying, list)))
    add_lying_on (set, carrying->from->found ? carrying->to : carrying->from, selected, 0.5f);
  else
    g_hash_table_remove_all (set);
  add_sorted (items, set);

  g_autofree char *carried = g_strjoinv (",", (char **) items->pdata);

  g_string_append (text, *carried ? carried : numbers);
  return FALSE;
}

char *
ink_object_map_carry (const InkObjectMap *from, const InkObjectMap *to, const char *text, const InkJob *job)
{
  g_autoptr (GRegex) numbers = g_regex_new (INK_OBJECT_NUMBERS, 0, 0, NULL);

  return g_regex_replace_eval (numbers, text, -1, 0, 0, carry_numbers, &(Carrying) { from, to, job }, NULL);
}
