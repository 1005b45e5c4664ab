#include "dialog/ink-widgets.h"

#include "base/ink-error.h"
#include "base/ink-file.h"

GtkWidget *
ink_add_button (GtkWidget *box, const char *icon, const char *label, const char *tooltip, GCallback clicked,
                gpointer data)
{
  GtkWidget *button =
      icon ? gtk_button_new_from_icon_name (icon, GTK_ICON_SIZE_BUTTON) : gtk_button_new_with_mnemonic (label);

  if (icon)
    atk_object_set_name (gtk_widget_get_accessible (button), label);
  gtk_widget_set_tooltip_text (button, tooltip);
  g_signal_connect_swapped (button, "clicked", clicked, data);
  gtk_container_add (GTK_CONTAINER (box), button);
  return button;
}

GtkWidget *
ink_button_row_new (void)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  gtk_style_context_add_class (gtk_widget_get_style_context (row), GTK_STYLE_CLASS_LINKED);
  return row;
}

GtkWidget *
ink_add_row (GtkWidget *box, GtkSizeGroup *labels, const char *label, GtkWidget *control)
{
  GtkWidget *row  = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *text = g_object_new (GTK_TYPE_LABEL, "label", label, "use-underline", TRUE, "xalign", 0.0,
                                  "mnemonic-widget", control, NULL);

  gtk_size_group_add_widget (labels, text);
  gtk_container_add (GTK_CONTAINER (row), text);
  gtk_box_pack_start (GTK_BOX (row), control, TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (box), row);
  return row;
}

static gboolean
scroll_column (GtkWidget *control, GdkEvent *event)
{
  GtkWidget *column = gtk_widget_get_ancestor (control, GTK_TYPE_SCROLLED_WINDOW);

  if (! column || gtk_widget_has_focus (control))
    return FALSE;
  gtk_widget_event (column, event);
  return TRUE;
}

void
ink_pass_wheel_on (GtkWidget *control)
{
  g_signal_connect (control, "scroll-event", G_CALLBACK (scroll_column), NULL);
}

static GtkWindow *
window_of (GtkWidget *widget)
{
  return widget ? GTK_WINDOW (gtk_widget_get_toplevel (widget)) : NULL;
}

static int
run_and_destroy (GtkWidget *dialog)
{
  const int response = gtk_dialog_run (GTK_DIALOG (dialog));

  gtk_widget_destroy (dialog);
  return response;
}

void
ink_show_error (GtkWidget *near, const GError *error)
{
  run_and_destroy (gtk_message_dialog_new (window_of (near), GTK_DIALOG_MODAL, GTK_MESSAGE_ERROR, GTK_BUTTONS_CLOSE,
                                           "%s", error->message));
}

gboolean
ink_confirm (GtkWidget *near, const char *question, const char *action)
{
  GtkWidget *dialog = gtk_message_dialog_new (window_of (near), GTK_DIALOG_MODAL, GTK_MESSAGE_QUESTION,
                                              GTK_BUTTONS_CANCEL, "%s", question);

  gtk_dialog_add_button (GTK_DIALOG (dialog), action, GTK_RESPONSE_OK);
  return run_and_destroy (dialog) == GTK_RESPONSE_OK;
}

static gboolean
has_extension (const GtkFileFilterInfo *info, gpointer extensions)
{
  return ! extensions || ink_file_has_extension (info->display_name, extensions);
}

char *
ink_choose_file (GtkWidget *near, const char *title, const char *extensions, const char *suggested)
{
  g_autoptr (GtkFileChooserNative) dialog = gtk_file_chooser_native_new (
      title, window_of (near), suggested ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (dialog);

  for (int all = 0; extensions && all < 2; all++)
    {
      GtkFileFilter *filter = gtk_file_filter_new ();

      gtk_file_filter_set_name (filter, all ? _ ("All files") : extensions);
      gtk_file_filter_add_custom (filter, GTK_FILE_FILTER_DISPLAY_NAME, has_extension,
                                  all ? NULL : (gpointer) extensions, NULL);
      gtk_file_chooser_add_filter (chooser, filter);
    }
  gtk_file_chooser_set_do_overwrite_confirmation (chooser, TRUE);
  if (suggested)
    gtk_file_chooser_set_current_name (chooser, suggested);
  return gtk_native_dialog_run (GTK_NATIVE_DIALOG (dialog)) == GTK_RESPONSE_ACCEPT
             ? gtk_file_chooser_get_filename (chooser)
             : NULL;
}
