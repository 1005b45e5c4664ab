#include "dialog/ink-brush-button.h"

#include "base/ink-file.h"
#include "dialog/ink-widgets.h"
#include "drawing/ink-mypaint-files.h"

/* In pixels. */
#define PICTURE 64
#define SHEET_WIDTH 500
#define SHEET_HEIGHT 380

enum
{
  COLUMN_PICTURE,
  COLUMN_NAME,
  COLUMN_TOOLTIP,
  N_COLUMNS
};

static void
set_brush (GtkWidget *row, const char *brush)
{
  g_object_set (g_object_get_data (G_OBJECT (row), "config"), gtk_widget_get_name (row), brush, NULL);
}

static void
pick (GtkIconView *view, GtkTreePath *path, GtkWidget *row)
{
  g_autofree char *name = NULL;
  GtkTreeIter      item;

  gtk_tree_model_get_iter (gtk_icon_view_get_model (view), &item, path);
  gtk_tree_model_get (gtk_icon_view_get_model (view), &item, COLUMN_NAME, &name, -1);
  set_brush (row, name);
  gtk_widget_hide (gtk_widget_get_ancestor (GTK_WIDGET (view), GTK_TYPE_POPOVER));
}

/* MyPaint keeps a picture beside each brush. */
static GdkPixbuf *
picture_of (const char *path)
{
  g_autofree char *stem   = g_strndup (path, strlen (path) - strlen (".myb")),
                  *beside = g_strconcat (stem, "_prev.png", NULL);
  GdkPixbuf *picture      = gdk_pixbuf_new_from_file_at_size (beside, PICTURE, PICTURE, NULL);

  return picture
             ? picture
             : gtk_icon_theme_load_icon (gtk_icon_theme_get_default (), GIMP_ICON_TOOL_MYPAINT_BRUSH, PICTURE, 0, NULL);
}

static void
fill_sheet (GtkIconView *view)
{
  if (gtk_icon_view_get_model (view))
    return;

  g_autoptr (GArray)       files = ink_mypaint_list ();
  g_autoptr (GtkListStore) store = gtk_list_store_new (N_COLUMNS, GDK_TYPE_PIXBUF, G_TYPE_STRING, G_TYPE_STRING);

  for (guint i = 0; i < files->len; i++)
    {
      const InkMyPaintFile *file    = &g_array_index (files, InkMyPaintFile, i);
      g_autoptr (GdkPixbuf) picture = picture_of (file->path);
      g_autofree char      *tooltip = g_markup_escape_text (file->name, -1);

      gtk_list_store_insert_with_values (store, NULL, -1, COLUMN_PICTURE, picture, COLUMN_NAME, file->name,
                                         COLUMN_TOOLTIP, tooltip, -1);
    }
  gtk_icon_view_set_model (view, GTK_TREE_MODEL (store));
}

static GtkWidget *
make_sheet (GtkWidget *row)
{
  GtkWidget *view = g_object_new (GTK_TYPE_ICON_VIEW, "pixbuf-column", COLUMN_PICTURE, "tooltip-column", COLUMN_TOOLTIP,
                                  "activate-on-single-click", TRUE, "item-padding", 2, "column-spacing", 0,
                                  "row-spacing", 0, "visible", TRUE, NULL);
  GtkWidget *window = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "min-content-width", SHEET_WIDTH,
                                    "min-content-height", SHEET_HEIGHT, "visible", TRUE, NULL);

  g_signal_connect (view, "map", G_CALLBACK (fill_sheet), NULL);
  g_signal_connect (view, "item-activated", G_CALLBACK (pick), row);
  return g_object_new (GTK_TYPE_POPOVER, "child", window, NULL);
}

/* The text is stored with the drawing, and so leaves out the home folder, which holds the user's name. */
static void
open_file (GtkWidget *row)
{
  g_autofree char *path = ink_choose_file (row, _ ("Open a MyPaint Brush"), "myb", NULL);

  if (! path)
    return;

  g_autoptr (GFile) home = g_file_new_for_path (g_get_home_dir ()), file = g_file_new_for_path (path);
  g_autofree char  *within = g_file_get_relative_path (home, file);
  g_autofree char  *text   = within && g_utf8_validate (within, -1, NULL)
                                 ? g_strconcat ("~/", g_strdelimit (within, G_DIR_SEPARATOR_S, '/'), NULL)
                                 : ink_file_spell (path);

  set_brush (row, text);
}

static void
clear (GtkWidget *row)
{
  set_brush (row, "");
}

static gboolean
to_label (G_GNUC_UNUSED GBinding *binding, const GValue *brush, GValue *label, G_GNUC_UNUSED gpointer data)
{
  const char *text = g_value_get_string (brush);

  g_value_set_string (label, text && *text ? text : _ ("(None)"));
  return TRUE;
}

GtkWidget *
ink_brush_button_new (GObject *config, const char *property)
{
  GtkWidget *row    = ink_button_row_new ();
  GtkWidget *label  = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_START, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "popover", make_sheet (row), "hexpand", TRUE, NULL);

  gtk_container_remove (GTK_CONTAINER (button), gtk_bin_get_child (GTK_BIN (button)));
  gtk_container_add (GTK_CONTAINER (button), label);
  gtk_widget_set_name (row, property);
  g_object_set_data (G_OBJECT (row), "config", config);
  g_object_bind_property_full (config, property, label, "label", G_BINDING_SYNC_CREATE, to_label, NULL, NULL, NULL);
  gtk_container_add (GTK_CONTAINER (row), button);
  ink_add_button (row, GIMP_ICON_DOCUMENT_OPEN, _ ("Open a MyPaint Brush"), _ ("Open a MyPaint Brush"),
                  G_CALLBACK (open_file), row);
  ink_add_button (row, GIMP_ICON_EDIT_CLEAR, _ ("Draw with the medium"), _ ("Draw with the medium"), G_CALLBACK (clear),
                  row);
  return row;
}
