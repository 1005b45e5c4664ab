#include "sources/passes/ink-cryptomatte.h"

#include "sources/passes/ink-ids.h"

#include <json-glib/json-glib.h>

/* Two passes are compared in so many rows. */
#define ROWS 540

/* A name goes with a number if they share one in so many of the pixels of either. Passes disagree along borders. */
#define SHARED 8

static void
add_member (G_GNUC_UNUSED JsonObject *manifest, const char *name, JsonNode *hash, gpointer table)
{
  if (JSON_NODE_HOLDS_VALUE (hash) && json_node_get_value_type (hash) == G_TYPE_STRING)
    ink_object_table_add (table, (InkObject) { g_ascii_strtoull (json_node_get_string (hash), NULL, 16) & INK_ID_BITS,
                                               FALSE, (char *) name });
}

GArray *
ink_cryptomatte_read (const char *json, gsize length)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  GArray                *table  = ink_object_table_new ();
  JsonNode              *root =
      length && json_parser_load_from_data (parser, json, (gssize) length, NULL) ? json_parser_get_root (parser) : NULL;

  if (root && JSON_NODE_HOLDS_OBJECT (root))
    json_object_foreach_member (json_node_get_object (root), add_member, table);
  return table;
}

static InkPlane *
numbers_of (const InkFound *found, const InkFound *like)
{
  g_autoptr (InkPlane) rows = ink_found_sample (found, INK_ROLE_ID, like->frame_width, MIN (like->frame_height, ROWS));

  return ink_ids_decode (rows, found->tag.encoding, &(InkJob) { 1 });
}

static guint
count (GHashTable *counts, guint key, guint more)
{
  const guint sum = GPOINTER_TO_UINT (g_hash_table_lookup (counts, GUINT_TO_POINTER (key))) + more;

  g_hash_table_insert (counts, GUINT_TO_POINTER (key), GUINT_TO_POINTER (sum));
  return sum;
}

/* For each of the matte's numbers, a table of how many of its pixels have each ID. @areas gets the IDs' totals. */
static GHashTable *
count_pairs (const InkFound *matte, const InkFound *ids, GHashTable *areas)
{
  g_autoptr (InkPlane) own = numbers_of (matte, ids), other = numbers_of (ids, ids);
  GHashTable          *pairs = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);

  for (gsize start = 0, end = 0; start < ink_plane_pixels (own); start = end)
    {
      gpointer key = GUINT_TO_POINTER ((guint) own->data[start]);

      while (end < ink_plane_pixels (own) && own->data[end] == own->data[start] &&
             other->data[end] == other->data[start])
        end++;
      if (! g_hash_table_contains (pairs, key))
        g_hash_table_insert (pairs, key, g_hash_table_new (NULL, NULL));
      count (g_hash_table_lookup (pairs, key), (guint) other->data[start], end - start);
      count (areas, (guint) other->data[start], end - start);
    }
  return pairs;
}

void
ink_cryptomatte_name (GArray *table, const InkFound *matte, const InkFound *ids)
{
  g_autoptr (GHashTable) areas        = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) pairs        = matte == ids ? NULL : count_pairs (matte, ids, areas);
  const gboolean         of_materials = g_regex_match_simple ("mat(?!te)", matte->name, G_REGEX_CASELESS, 0);

  for (guint i = 0; i < matte->manifest->len; i++)
    {
      const InkObject  *entry  = &g_array_index (matte->manifest, InkObject, i);
      GHashTable       *shares = pairs ? g_hash_table_lookup (pairs, GUINT_TO_POINTER (entry->id)) : NULL;
      g_autoptr (GList) others = shares ? g_hash_table_get_keys (shares) : NULL;
      guint             area   = 0;

      /* What is out of sight keeps its name, for the sake of other frames. */
      if (! others)
        ink_object_table_add (table, (InkObject) { entry->id, of_materials, entry->name });
      for (const GList *id = others; id; id = id->next)
        area += count (shares, GPOINTER_TO_UINT (id->data), 0);
      for (const GList *id = others; id; id = id->next)
        if (SHARED * count (shares, GPOINTER_TO_UINT (id->data), 0) >=
            MIN (area, count (areas, GPOINTER_TO_UINT (id->data), 0)))
          ink_object_table_add (table, (InkObject) { GPOINTER_TO_UINT (id->data), of_materials, entry->name });
    }
}
