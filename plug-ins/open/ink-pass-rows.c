#include "open/ink-pass-rows.h"

#define THUMBNAIL_WIDTH 80
#define THUMBNAIL_HEIGHT 45

enum
{
  COLUMN_THUMBNAIL,
  COLUMN_NAME,
  COLUMN_ROLE,
  COLUMN_ENCODING,
  COLUMN_NEAR,
  COLUMN_REMOVE
};

static GtkWidget *
make_thumbnail (const InkFound *found, int scale_factor)
{
  const double zoom  = scale_factor * MIN ((double) THUMBNAIL_WIDTH / found->frame_width,
                                           (double) THUMBNAIL_HEIGHT / found->frame_height);
  const int    width = MAX (1, (int) (zoom * found->frame_width)), height = MAX (1, (int) (zoom * found->frame_height));
  g_autoptr (InkPlane)  preview = ink_found_preview (found, 2 * width, 2 * height);
  g_autoptr (GdkPixbuf) large   = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, preview->width, preview->height);

  for (gsize i = 0; i < 4 * ink_plane_pixels (preview); i++)
    gdk_pixbuf_get_pixels (large)[i] = ink_to_byte (preview->data[i]);

  g_autoptr (GdkPixbuf) small =
      gdk_pixbuf_composite_color_simple (large, width, height, GDK_INTERP_BILINEAR, 255, 8, 0xcccccc, 0xaaaaaa);
  cairo_surface_t *surface = gdk_cairo_surface_create_from_pixbuf (small, scale_factor, NULL);
  GtkWidget       *image   = gtk_image_new_from_surface (surface);

  cairo_surface_destroy (surface);
  return image;
}

static void
correct (GtkComboBox *list, InkFound *found)
{
  const int column = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (list), "column")),
            value  = gtk_combo_box_get_active (list);
  InkTag tag       = found->tag;

  if (column == COLUMN_ROLE)
    tag = (InkTag) { value };
  else if (column == COLUMN_ENCODING)
    tag.encoding = value;
  else
    tag.near = value;
  ink_found_correct (found, tag);
}

static GtkWidget *
make_list (const InkChoice *choices, int active, int column, const char *tooltip, InkFound *found)
{
  GtkWidget *list = g_object_new (GTK_TYPE_COMBO_BOX_TEXT, "valign", GTK_ALIGN_CENTER, "tooltip-text", tooltip, NULL);

  for (const InkChoice *choice = choices; choice->nick; choice++)
    gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (list), _ (choice->label));
  gtk_combo_box_set_active (GTK_COMBO_BOX (list), active);
  g_object_set_data (G_OBJECT (list), "column", GINT_TO_POINTER (column));
  g_signal_connect (list, "changed", G_CALLBACK (correct), found);
  ink_pass_wheel_on (list);
  return list;
}

static void
remove_file (GtkWidget *button, InkRender *render)
{
  gtk_widget_set_sensitive (gtk_widget_get_parent (button), FALSE);
  ink_render_remove (render, g_object_get_data (G_OBJECT (button), "path"));
}

static GtkWidget *
make_remove_button (InkRender *render, const InkFound *found)
{
  GtkWidget *button = gtk_button_new_from_icon_name (GIMP_ICON_WINDOW_CLOSE, GTK_ICON_SIZE_BUTTON);

  g_object_set (button, "valign", GTK_ALIGN_CENTER, "relief", GTK_RELIEF_NONE, "tooltip-text",
                _ ("Leave out this pass’s file"), NULL);
  g_object_set_data_full (G_OBJECT (button), "path", g_strdup (found->path), g_free);
  g_signal_connect (button, "clicked", G_CALLBACK (remove_file), render);
  return button;
}

static void
add_row (GtkGrid *grid, InkRender *render, int row, GCallback changed, gpointer data)
{
  InkFound        *found     = render->passes->pdata[row - 1];
  const InkTag     tag       = found->resolved;
  const InkChoice *encodings = ink_role_encodings (tag.role);
  g_autofree char *name      = ink_render_name_of (render, found);
  g_autofree char *path      = g_filename_display_name (found->path);
  const gboolean   used      = render->chosen[tag.role] == found && tag.role != INK_ROLE_OTHER;
  GtkWidget       *cells[]   = {
    make_thumbnail (found, gtk_widget_get_scale_factor (GTK_WIDGET (grid))),
    g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                          "tooltip-text", path, "opacity", used ? 1.0 : 0.6, NULL),
    make_list (ink_role_choices, tag.role, COLUMN_ROLE,
                       _ ("What this pass is. Of several with one role, the filters take the topmost"), found),
    encodings[1].nick ? make_list (encodings, tag.encoding, COLUMN_ENCODING, _ ("What its numbers stand for"), found)
                              : NULL,
    tag.role == INK_ROLE_DEPTH
                ? make_list (ink_near_choices, tag.near, COLUMN_NEAR, _ ("Which end of the depth pass is near"), found)
                : NULL,
    make_remove_button (render, found),
  };

  for (int column = 0; column < (int) G_N_ELEMENTS (cells); column++)
    if (cells[column])
      {
        gtk_grid_attach (grid, cells[column], column, row, 1, 1);
        if (column >= COLUMN_ROLE)
          g_signal_connect_swapped (cells[column], column == COLUMN_REMOVE ? "clicked" : "changed", changed, data);
      }
}

void
ink_pass_rows_fill (GtkGrid *grid, InkRender *render, GCallback changed, gpointer data)
{
  const char *const titles[] = { NULL, _ ("Pass"), _ ("Role"), _ ("Encoding"), _ ("Near is") };

  gtk_container_foreach (GTK_CONTAINER (grid), (GtkCallback) (GCallback) gtk_widget_destroy, NULL);
  for (int column = COLUMN_NAME; column < (int) G_N_ELEMENTS (titles); column++)
    {
      GtkWidget *title = g_object_new (GTK_TYPE_LABEL, "label", titles[column], "xalign", 0.0, NULL);

      gimp_label_set_attributes (GTK_LABEL (title), PANGO_ATTR_WEIGHT, PANGO_WEIGHT_BOLD, -1);
      gtk_grid_attach (grid, title, column, 0, 1, 1);
    }
  for (guint i = 0; i < render->passes->len; i++)
    add_row (grid, render, i + 1, changed, data);
  gtk_widget_set_sensitive (GTK_WIDGET (grid), TRUE);
  gtk_widget_show_all (GTK_WIDGET (grid));
}
