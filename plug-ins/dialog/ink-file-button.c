#include "dialog/ink-file-button.h"

#include <libgimp/gimpui.h>

#include "base/ink-error.h"
#include "dialog/ink-widgets.h"

static gboolean
is_written (GObject *config, const char *property)
{
  return gimp_param_spec_file_get_action (g_object_class_find_property (G_OBJECT_GET_CLASS (config), property)) ==
         GIMP_FILE_CHOOSER_ACTION_SAVE;
}

gboolean
ink_file_button_ask (GtkWidget *near, GObject *config, const char *property)
{
  g_autofree char *suggested = g_strconcat (_ ("Drawing"), ".", property, NULL);
  g_autofree char *path =
      is_written (config, property)
          ? ink_choose_file (near, _ ("Write the Drawing To"), property, suggested)
          : ink_choose_file (
                near, g_param_spec_get_nick (g_object_class_find_property (G_OBJECT_GET_CLASS (config), property)),
                NULL, NULL);
  g_autoptr (GFile) file = path ? g_file_new_for_path (path) : NULL;

  if (file)
    g_object_set (config, property, file, NULL);
  return file != NULL;
}

static void
choose (GtkWidget *row)
{
  ink_file_button_ask (row, g_object_get_data (G_OBJECT (row), "config"), gtk_widget_get_name (row));
}

static void
clear (GtkWidget *row)
{
  g_object_set (g_object_get_data (G_OBJECT (row), "config"), gtk_widget_get_name (row), NULL, NULL);
}

static gboolean
to_label (G_GNUC_UNUSED GBinding *binding, const GValue *file, GValue *label, G_GNUC_UNUSED gpointer data)
{
  const char *path = g_value_get_object (file) ? g_file_peek_path (g_value_get_object (file)) : NULL;

  g_value_take_string (label, path ? g_filename_display_basename (path) : g_strdup (_ ("(None)")));
  return TRUE;
}

GtkWidget *
ink_file_button_new (GObject *config, const char *property)
{
  GtkWidget *row    = ink_button_row_new ();
  GtkWidget *label  = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", label, "hexpand", TRUE, NULL);

  gtk_widget_set_name (row, property);
  g_object_set_data (G_OBJECT (row), "config", config);
  g_object_bind_property_full (config, property, label, "label", G_BINDING_SYNC_CREATE, to_label, NULL, NULL, NULL);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (choose), row);
  g_signal_connect_swapped (row, "mnemonic-activate", G_CALLBACK (gtk_widget_activate), button);
  gtk_container_add (GTK_CONTAINER (row), button);
  ink_add_button (row, GIMP_ICON_EDIT_CLEAR, _ ("No file"), _ ("No file"), G_CALLBACK (clear), row);
  return row;
}
