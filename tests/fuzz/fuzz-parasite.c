/* The data of a parasite, which is read as each kind. */
#include "ink-fuzz.h"

#include "image/ink-parasites.h"
#include "scene/ink-leaves.h"

/* A table of bytes by name takes the place of a layer, so that GIMP need not run. */
char **
gimp_item_get_parasite_list (GimpItem *item)
{
  g_autofree gpointer *names = g_hash_table_get_keys_as_array ((GHashTable *) item, NULL);

  return g_strdupv ((char **) names);
}

GimpParasite *
gimp_item_get_parasite (GimpItem *item, const char *name)
{
  GBytes *bytes = g_hash_table_lookup ((GHashTable *) item, name);

  return gimp_parasite_new (name, 0, g_bytes_get_size (bytes), g_bytes_get_data (bytes, NULL));
}

gboolean
gimp_item_attach_parasite (GimpItem *item, const GimpParasite *parasite)
{
  g_hash_table_insert ((GHashTable *) item, g_strdup (parasite->name), g_bytes_new (parasite->data, parasite->size));
  return TRUE;
}

gboolean
gimp_item_detach_parasite (GimpItem *item, const char *name)
{
  return g_hash_table_remove ((GHashTable *) item, name);
}

static void
attach (GimpItem *layer, const char *name, const guint8 *data, gsize size)
{
  g_hash_table_insert ((GHashTable *) layer, g_strdup (name), g_bytes_new (data, size));
}

static void
check_drawing (GimpItem *layer)
{
  g_autoptr (GError)   error  = NULL;
  g_autoptr (GKeyFile) record = ink_parasite_read (layer, INK_PARASITE_DRAWING, &error);
  g_autofree char     *style  = record ? g_key_file_get_string (record, INK_RECORD_HEAD, "style", NULL) : NULL;

  fuzz_check_outcome (record != NULL, error);
  if (! style)
    return;

  g_autoptr (InkSettings) settings = fuzz_settings_new (style);
  const gboolean          accepted = ink_record_get_settings (record, settings, &error);

  fuzz_check_outcome (accepted, error);
  if (accepted)
    fuzz_check_settings (settings);
}

static void
check_tag (GimpItem *layer)
{
  InkTag           tag, again;
  g_autofree char *set = ink_parasite_read_tag (layer, &tag);

  if (! set)
    return;
  g_assert_true (g_utf8_validate (set, -1, NULL));
  g_assert_true (tag.lens.focal_length >= 0 && tag.lens.focal_length <= INK_LONGEST_LENS);
  ink_parasite_attach_tag (layer, tag, set);

  g_autofree char *same = ink_parasite_read_tag (layer, &again);

  g_assert_true (same && tag.role == again.role && tag.encoding == again.encoding);
  g_assert_true (tag.role != INK_ROLE_DEPTH ||
                 (tag.near == again.near && tag.lens.projection == again.lens.projection &&
                  tag.lens.focal_length == again.lens.focal_length));
}

static void
check_bitmap (GimpItem *layer)
{
  g_autoptr (InkBitmap) bitmap = ink_parasite_read_bitmap (layer, INK_PARASITE_AREA, 1);
  g_autoptr (GBytes)    stored = bitmap ? ink_bitmap_store_whole (bitmap) : NULL;
  g_autoptr (InkBitmap) again  = stored ? ink_bitmap_load (stored, 1) : NULL;

  g_assert_true (! bitmap || (again && memcmp (again->data, bitmap->data, ink_bitmap_pixels (bitmap)) == 0));
}

static void
check_objects (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GArray) table = ink_object_table_load (bytes);

  for (guint i = 0; i < table->len; i++)
    g_assert_true (g_utf8_validate (g_array_index (table, InkObject, i).name, -1, NULL));
}

static gboolean
lies_on (const InkPlane *depth, InkVec at)
{
  return at.x >= 0 && at.x <= depth->width && at.y >= 0 && at.y <= depth->height;
}

static void
check_mesh (GimpItem *layer, const InkPlane *depth, const guint8 *data, gsize size)
{
  InkSource source = { 0 };

  attach (layer, "inkpass-edges", data, size);
  attach (layer, "inkpass-leaves", data, size);
  attach (layer, "inkpass-notes", data, size);

  attach (layer, "inkpass-original", data, size);
  ink_plane_unref (ink_parasite_read_original (layer));
  ink_parasite_read_mesh (layer, ink_depth_mark (depth), &source);

  g_autoptr (GArray) exact  = source.exact;
  g_autoptr (GArray) notes  = source.notes;
  g_autoptr (GArray) leaves = source.leaves;

  for (guint i = 0; exact && i < exact->len; i++)
    g_assert_true (lies_on (depth, g_array_index (exact, InkExactPoint, i).at));
  for (guint i = 0; leaves && i < leaves->len; i++)
    g_assert_true (lies_on (depth, g_array_index (leaves, InkLeaf, i).at) &&
                   g_array_index (leaves, InkLeaf, i).depth > 0);
  if (! exact || ! leaves)
    return;

  g_autoptr (GBytes) stored_exact  = ink_exact_store (exact, depth);
  g_autoptr (GBytes) stored_leaves = ink_leaves_store (leaves, depth);
  g_autoptr (GArray) same_exact    = ink_exact_load (stored_exact, ink_depth_mark (depth));
  g_autoptr (GArray) same_leaves   = ink_leaves_load (stored_leaves, ink_depth_mark (depth));

  g_assert_true (same_exact && same_exact->len == exact->len && same_leaves && same_leaves->len == leaves->len);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GHashTable) table =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  GimpItem            *layer = (GimpItem *) table;
  g_autoptr (InkPlane) depth = ink_plane_new (8, 6, 1);
  g_autoptr (GArray)   none  = ink_exact_new ();

  /* An empty list is just the version and the mark of this depth, after which the data counts as items. */
  g_autoptr (GByteArray) marked = g_bytes_unref_to_array (ink_exact_store (none, depth));

  attach (layer, INK_PARASITE_DRAWING, data, size);
  attach (layer, INK_PARASITE_PASS, data, size);
  attach (layer, INK_PARASITE_AREA, data, size);
  check_bitmap (layer);
  check_drawing (layer);
  check_objects (data, size);
  check_tag (layer);
  check_mesh (layer, depth, data, size);
  g_byte_array_append (marked, data, size);
  check_mesh (layer, depth, marked->data, marked->len);
  return 0;
}
