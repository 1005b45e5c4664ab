#include "dialog/ink-object-picker.h"

#include "base/ink-file.h"
#include "image/ink-pixels.h"
#include "styles/ink-cover.h"

#define LIST_HEIGHT 150
#define HINT N_ ("Click in the preview, or drag a box.")

struct _InkObjectPicker
{
  InkCanvas *canvas;
  void (*opened) (gpointer data);
  gpointer      data;
  gboolean      wants_map;
  InkObjectMap *map;

  GtkWidget    *panel, *search, *list, *by_material, *hint;
  GtkListStore *items;
  GtkWidget    *button, *entry; /* Those that it is open for, or NULL. */
  char         *pointed;        /* The item that is highlighted, or NULL. */
};

/* Takes over @item, which may be NULL. */
static void
highlight (InkObjectPicker *picker, char *item)
{
  g_autofree char *before = picker->pointed;

  picker->pointed = item;
  if (g_strcmp0 (before, item) == 0)
    return;

  const InkJob              job = ink_pixels_job ();
  g_autoptr (InkObjectList) list =
      item && picker->map ? ink_object_list_parse ("", item, picker->map->table, NULL) : NULL;
  g_autoptr (InkPlane) shares = list ? ink_object_map_select (picker->map, list, &job) : NULL;

  ink_canvas_set_highlight (picker->canvas, shares, shares ? picker->map->zoom : 1);
  gtk_label_set_text (GTK_LABEL (picker->hint), item ? item : _ (HINT));
}

static void
toggle (const InkObjectPicker *picker, const char *item)
{
  g_autofree char *text = item ? ink_object_list_toggle (gtk_entry_get_text (GTK_ENTRY (picker->entry)), item) : NULL;

  if (text)
    gtk_entry_set_text (GTK_ENTRY (picker->entry), text);
}

static char *
item_under (const InkObjectPicker *picker, int x, int y)
{
  const InkObjectMap *map = picker->entry && x >= 0 ? picker->map : NULL;
  const InkVec        at  = { x + 0.5f, y + 0.5f };

  return map ? ink_object_map_item_at (map,
                                       ink_plane_under (map->ids, ink_vec_scale (at, 1 / map->zoom)) - map->ids->data,
                                       gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (picker->by_material)))
             : NULL;
}

static void
on_pointed (InkObjectPicker *picker, int x, int y)
{
  highlight (picker, item_under (picker, x, y));
}

static void
on_picked (InkObjectPicker *picker, int x, int y)
{
  g_autofree char *item = item_under (picker, x, y);

  toggle (picker, item);
}

/* Adds all that lies in the box; or if that is listed already, takes it out. */
static void
on_boxed (InkObjectPicker *picker, const InkRect *box)
{
  g_auto (GStrv)   items   = picker->map && picker->entry ? ink_object_map_items_within (picker->map, *box) : NULL;
  g_autofree char *text    = items ? g_strdup (gtk_entry_get_text (GTK_ENTRY (picker->entry))) : NULL;
  gboolean         has_all = TRUE;

  for (char **item = items; item && *item; item++)
    has_all &= ink_object_list_has (text, *item);
  for (char **item = items; item && *item; item++)
    if (has_all || ! ink_object_list_has (text, *item))
      {
        g_autofree char *before = text;

        text = ink_object_list_toggle (before, *item);
      }
  if (text)
    gtk_entry_set_text (GTK_ENTRY (picker->entry), text);
}

/* Accepts NULL for @path. */
static char *
item_of_row (const InkObjectPicker *picker, GtkTreePath *path)
{
  GtkTreeIter row;
  char       *item = NULL;

  if (path && gtk_tree_model_get_iter (GTK_TREE_MODEL (picker->items), &row, path))
    gtk_tree_model_get (GTK_TREE_MODEL (picker->items), &row, 0, &item, -1);
  return item;
}

static void
on_row_activated (InkObjectPicker *picker, GtkTreePath *path)
{
  g_autofree char *item = item_of_row (picker, path);

  toggle (picker, item);
}

static gboolean
on_list_pointed (InkObjectPicker *picker, const GdkEvent *event)
{
  g_autoptr (GtkTreePath) path = NULL;

  if (event->type == GDK_MOTION_NOTIFY)
    gtk_tree_view_get_path_at_pos (GTK_TREE_VIEW (picker->list), (int) event->motion.x, (int) event->motion.y, &path,
                                   NULL, NULL, NULL);
  highlight (picker, item_of_row (picker, path));
  return GDK_EVENT_PROPAGATE;
}

static void
show_check (G_GNUC_UNUSED GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model, GtkTreeIter *row,
            gpointer data)
{
  const InkObjectPicker *picker = data;
  g_autofree char       *item   = NULL;

  gtk_tree_model_get (model, row, 0, &item, -1);
  g_object_set (cell, "active",
                item && picker->entry && ink_object_list_has (gtk_entry_get_text (GTK_ENTRY (picker->entry)), item),
                NULL);
}

static void
add_items (const InkObjectPicker *picker, const char *const *items)
{
  g_autofree char *wanted = g_strstrip (ink_file_fold_name (gtk_entry_get_text (GTK_ENTRY (picker->search))));

  for (; *items; items++)
    {
      g_autofree char *folded = ink_file_fold_name (*items);

      if (strstr (folded, wanted))
        gtk_list_store_insert_with_values (picker->items, NULL, -1, 0, *items, -1);
    }
}

static void
fill_list (InkObjectPicker *picker)
{
  g_auto (GStrv) items = picker->map && picker->button ? ink_object_map_items (picker->map) : NULL;

  gtk_list_store_clear (picker->items);
  if (items)
    add_items (picker, (const char *const *) items);
  if (items && g_object_get_data (G_OBJECT (picker->button), "kinds"))
    add_items (picker, ink_cover_kinds);
}

void
ink_object_picker_close (InkObjectPicker *picker)
{
  GtkWidget *button = g_steal_pointer (&picker->button);

  if (! button)
    return;
  picker->entry = NULL;
  ink_canvas_set_boxing (picker->canvas, FALSE);
  highlight (picker, NULL);
  gtk_container_remove (GTK_CONTAINER (gtk_widget_get_parent (picker->panel)), picker->panel);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button), FALSE);
}

static void
on_toggled (GtkWidget *button, InkObjectPicker *picker)
{
  GtkWidget *row = gtk_widget_get_parent (button), *box = gtk_widget_get_parent (row);
  int        position;

  ink_object_picker_close (picker);
  if (! gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (button)))
    return;
  ink_canvas_set_boxing (picker->canvas, TRUE);
  picker->button = button;
  picker->entry  = g_object_get_data (G_OBJECT (button), "entry");
  gtk_container_child_get (GTK_CONTAINER (box), row, "position", &position, NULL);
  gtk_container_add_with_properties (GTK_CONTAINER (box), picker->panel, "position", position + 1, NULL);
  gtk_widget_show (picker->panel);
  gtk_entry_set_text (GTK_ENTRY (picker->search), "");
  gtk_widget_grab_focus (picker->search);
  fill_list (picker);
  if (picker->wants_map)
    return;
  picker->wants_map = TRUE;
  if (picker->opened)
    picker->opened (picker->data);
}

void
ink_object_picker_attach (InkObjectPicker *picker, GtkWidget *entry, gboolean kinds)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ ("Pick"), "tooltip-text",
                    _ ("Choose objects and materials from a list, or by clicking them in the preview"), NULL);

  g_object_set_data (G_OBJECT (button), "entry", entry);
  g_object_set_data (G_OBJECT (button), "kinds", GINT_TO_POINTER (kinds));
  g_signal_connect (button, "toggled", G_CALLBACK (on_toggled), picker);
  g_signal_connect_object (entry, "changed", G_CALLBACK (gtk_widget_queue_draw), picker->list, G_CONNECT_SWAPPED);
  gtk_container_add (GTK_CONTAINER (gtk_widget_get_parent (entry)), button);
}

static GtkWidget *
make_list (InkObjectPicker *picker)
{
  GtkTreeViewColumn *column =
      g_object_new (GTK_TYPE_TREE_VIEW_COLUMN, "sizing", GTK_TREE_VIEW_COLUMN_FIXED, "expand", TRUE, NULL);
  GtkCellRenderer *check = g_object_new (GTK_TYPE_CELL_RENDERER_TOGGLE, "mode", GTK_CELL_RENDERER_MODE_INERT, NULL),
                  *name  = g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);

  picker->list = g_object_new (GTK_TYPE_TREE_VIEW, "model", picker->items, "headers-visible", FALSE, "enable-search",
                               FALSE, "activate-on-single-click", TRUE, NULL);
  gtk_tree_view_column_pack_start (column, check, FALSE);
  gtk_tree_view_column_pack_start (column, name, TRUE);
  gtk_tree_view_column_set_cell_data_func (column, check, show_check, picker, NULL);
  gtk_tree_view_column_add_attribute (column, name, "text", 0);
  gtk_tree_view_append_column (GTK_TREE_VIEW (picker->list), column);
  gtk_tree_view_set_fixed_height_mode (GTK_TREE_VIEW (picker->list), TRUE);
  g_signal_connect_swapped (picker->list, "row-activated", G_CALLBACK (on_row_activated), picker);
  g_signal_connect_swapped (picker->list, "motion-notify-event", G_CALLBACK (on_list_pointed), picker);
  g_signal_connect_swapped (picker->list, "leave-notify-event", G_CALLBACK (on_list_pointed), picker);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "shadow-type", GTK_SHADOW_IN,
                       "height-request", LIST_HEIGHT, "child", picker->list, NULL);
}

InkObjectPicker *
ink_object_picker_new (InkCanvas *canvas, void (*opened) (gpointer data), gpointer data)
{
  InkObjectPicker *picker = g_new (InkObjectPicker, 1);

  *picker       = (InkObjectPicker) { canvas, opened, data, .items = gtk_list_store_new (1, G_TYPE_STRING) };
  picker->panel = g_object_ref_sink (
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, "margin-bottom", 8, NULL));
  picker->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Search objects and materials"), NULL);
  picker->by_material = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("The preview picks materials"), NULL);
  picker->hint =
      g_object_new (GTK_TYPE_LABEL, "label", _ (HINT), "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  gtk_container_add (GTK_CONTAINER (picker->panel), picker->search);
  gtk_container_add (GTK_CONTAINER (picker->panel), make_list (picker));
  gtk_container_add (GTK_CONTAINER (picker->panel), picker->hint);
  gtk_container_add (GTK_CONTAINER (picker->panel), picker->by_material);
  gtk_widget_show_all (picker->panel);
  g_signal_connect_swapped (picker->search, "changed", G_CALLBACK (fill_list), picker);
  g_signal_connect_swapped (canvas, "pointed", G_CALLBACK (on_pointed), picker);
  g_signal_connect_swapped (canvas, "picked", G_CALLBACK (on_picked), picker);
  g_signal_connect_swapped (canvas, "boxed", G_CALLBACK (on_boxed), picker);
  return picker;
}

void
ink_object_picker_free (InkObjectPicker *picker)
{
  ink_object_picker_close (picker);
  g_signal_handlers_disconnect_by_data (picker->canvas, picker);
  gtk_widget_destroy (picker->panel);
  g_object_unref (picker->panel);
  g_object_unref (picker->items);
  ink_object_map_unref (picker->map);
  g_free (picker);
}

gboolean
ink_object_picker_wants_map (const InkObjectPicker *picker)
{
  return picker->wants_map;
}

/* A model that is all one object is picked by its materials. */
void
ink_object_picker_set_map (InkObjectPicker *picker, const InkObjectMap *map)
{
  if (! map || (picker->map && picker->map->ids == map->ids))
    return;
  highlight (picker, NULL);
  ink_object_map_unref (picker->map);
  picker->map = ink_object_map_ref (map);

  g_auto (GStrv) items   = ink_object_map_items (map);
  guint          objects = 0;

  while (items[objects] && ! g_str_has_prefix (items[objects], INK_MATERIAL_PREFIX))
    objects++;
  g_object_set (picker->by_material, "visible", items[objects] != NULL, "active", items[objects] && objects < 2, NULL);
  fill_list (picker);
}
