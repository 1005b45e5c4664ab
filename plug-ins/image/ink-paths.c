#include "image/ink-paths.h"

#include "image/ink-parasites.h"
#include "image/ink-parts.h"
#include "image/ink-vector-layers.h"
#include "output/ink-svg-picture.h"

#define PARASITE_PATH "inkpass-path"
#define POINTS " d=\""

/* One call for the whole path, where asking for each stroke would take seconds. What follows the points differs between
 * versions of GIMP, and holds the path's name in 3.2, so the hash always ends as 3.0's text does. */
static char *
hash_of (GimpImage *image, GimpPath *path)
{
  g_autofree char    *svg    = gimp_image_export_path_to_string (image, path);
  const char         *data   = svg ? strstr (svg, POINTS) : NULL;
  const gsize         length = data ? strlen (POINTS) + strcspn (data + strlen (POINTS), "\"") : 0;
  g_autoptr (GString) text   = g_string_append (g_string_new_len (data, length), "\" />\n</svg>\n");

  return g_compute_checksum_for_string (G_CHECKSUM_MD5, text->str, -1);
}

/* Returns the part that @path shows, if it was made for @group, is no duplicate, and has not been edited. */
static char *
untouched_part (GimpImage *image, GimpPath *path, GimpItem *group)
{
  g_autoptr (GKeyFile) record = ink_parasite_read (GIMP_ITEM (path), PARASITE_PATH, NULL);

  if (! record || g_key_file_get_uint64 (record, INK_RECORD_HEAD, "group", NULL) != gimp_item_get_tattoo (group) ||
      g_key_file_get_uint64 (record, INK_RECORD_HEAD, "path", NULL) != gimp_item_get_tattoo (GIMP_ITEM (path)))
    return NULL;

  g_autofree char *stored = g_key_file_get_string (record, INK_RECORD_HEAD, "md5", NULL), *hash = hash_of (image, path);

  return g_strcmp0 (stored, hash) == 0 && ! ink_vector_layers_are_worked_on (path)
             ? g_key_file_get_string (record, INK_RECORD_HEAD, "part", NULL)
             : NULL;
}

static void
mark (GimpImage *image, GimpPath *path, GimpItem *group, const char *part)
{
  g_autoptr (GKeyFile) record = ink_parasite_new ();
  g_autofree char     *hash   = hash_of (image, path);

  g_key_file_set_uint64 (record, INK_RECORD_HEAD, "group", gimp_item_get_tattoo (group));
  g_key_file_set_uint64 (record, INK_RECORD_HEAD, "path", gimp_item_get_tattoo (GIMP_ITEM (path)));
  g_key_file_set_string (record, INK_RECORD_HEAD, "part", part);
  g_key_file_set_string (record, INK_RECORD_HEAD, "md5", hash);
  ink_parasite_attach (GIMP_ITEM (path), PARASITE_PATH, record);
}

/* Adding strokes one by one to a path in an image takes GIMP minutes where importing them takes milliseconds. */
static GimpPath *
import (GimpImage *image, const InkDrawing *drawing, const InkLayer *layer)
{
  g_autoptr (GString)   svg   = layer->marks ? ink_svg_center_lines (drawing, layer) : NULL;
  g_autofree GimpPath **paths = NULL;

  return svg && gimp_image_import_paths_from_string (image, svg->str, -1, TRUE, FALSE, &paths) ? paths[0] : NULL;
}

static void
take_place_of (GimpImage *image, GimpItem *path, GimpItem *old)
{
  g_autofree char *name = gimp_item_get_name (old);

  gimp_image_reorder_item (image, path, NULL, gimp_image_get_item_position (image, old));
  gimp_item_set_visible (path, gimp_item_get_visible (old));
  gimp_item_set_color_tag (path, gimp_item_get_color_tag (old));
  gimp_item_set_lock_content (path, gimp_item_get_lock_content (old));
  gimp_item_set_lock_position (path, gimp_item_get_lock_position (old));
  gimp_item_set_lock_visibility (path, gimp_item_get_lock_visibility (old));
  gimp_image_remove_path (image, GIMP_PATH (old));
  gimp_item_set_name (path, name);
}

static void
add_vector_layer (GimpPath *path, const GArray *parts, const InkDrawing *drawing, const InkLayer *layer)
{
  g_autoptr (InkMarks) marks = ink_output_marks (drawing, layer);

  for (guint i = 0; i < parts->len; i++)
    if (g_array_index (parts, InkPart, i).layer && g_str_equal (g_array_index (parts, InkPart, i).label, layer->label))
      ink_vector_layers_add (path, marks, g_array_index (parts, InkPart, i).layer);
}

void
ink_paths_add (GimpItem *group, const GArray *parts, const InkDrawing *drawing, const InkOutputParams *params)
{
  if (! ink_output_has_paths (params))
    return;

  GimpImage             *image  = gimp_item_get_image (group);
  g_autofree GimpPath  **before = gimp_image_get_paths (image);
  g_autoptr (GHashTable) stale  = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  GHashTableIter         each;
  gpointer               old;

  for (GimpPath **path = before; *path && gimp_selection_is_empty (image); path++)
    {
      char *part = untouched_part (image, *path, group);

      if (part)
        g_hash_table_insert (stale, *path, part);
    }
  for (guint i = 0; i < drawing->layers->len; i++)
    {
      const InkLayer *layer     = ink_drawing_layer (drawing, i);
      GimpPath       *path      = import (image, drawing, layer);
      gboolean        has_layer = FALSE;

      if (! path)
        continue;
      gimp_item_set_name (GIMP_ITEM (path), _ (layer->label));
      for (GimpPath **other = before; *other; other++)
        if (g_strcmp0 (g_hash_table_lookup (stale, *other), layer->label) == 0)
          {
            g_hash_table_remove (stale, *other);
            has_layer = ink_vector_layers_move (*other, path);
            take_place_of (image, GIMP_ITEM (path), GIMP_ITEM (*other));
            break;
          }
      if (params->vector_layers && ! has_layer)
        add_vector_layer (path, parts, drawing, layer);
      mark (image, path, group, layer->label);
    }
  for (g_hash_table_iter_init (&each, stale); g_hash_table_iter_next (&each, &old, NULL);)
    {
      ink_vector_layers_move (old, NULL);
      gimp_image_remove_path (image, old);
    }
}
