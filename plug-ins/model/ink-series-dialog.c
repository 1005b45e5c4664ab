#include "model/ink-series-dialog.h"

#include "base/ink-error.h"
#include "dialog/ink-help.h"
#include "dialog/ink-widgets.h"

/* At any of its own responses, GTK would enter a selected folder. */
#define RESPONSE_FOLDER 1

/* The system's own chooser offers either files or folders. */
char *
ink_series_choose_source (void)
{
  GtkWidget *window = gtk_file_chooser_dialog_new (
      _ ("Open Volume: a File, Any Slice, or a Folder"), NULL, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("_Cancel"),
      GTK_RESPONSE_CANCEL, _ ("Open _Folder"), RESPONSE_FOLDER, _ ("_Open"), GTK_RESPONSE_ACCEPT, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (window);

  gtk_dialog_set_default_response (GTK_DIALOG (window), GTK_RESPONSE_ACCEPT);
  gimp_window_set_transient (GTK_WINDOW (window));

  const int response = gtk_dialog_run (GTK_DIALOG (window));
  char     *path =
      response == RESPONSE_FOLDER || response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_filename (chooser) : NULL;

  if (response == RESPONSE_FOLDER && ! (path && g_file_test (path, G_FILE_TEST_IS_DIR)))
    {
      g_free (path);
      path = gtk_file_chooser_get_current_folder (chooser);
    }
  gtk_widget_destroy (window);
  return path;
}

static void
take_row (GtkDialog *window)
{
  gtk_dialog_response (window, GTK_RESPONSE_OK);
}

int
ink_series_dialog_run (const char *const *labels)
{
  GtkWidget  *window = gimp_dialog_new (_ ("Choose a Series"), "inkpass-series", NULL, 0, ink_help_show, "volumes",
                                        _ ("_Cancel"), GTK_RESPONSE_CANCEL, _ ("_OK"), GTK_RESPONSE_OK, NULL);
  GtkListBox *list =
      g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_BROWSE, "activate-on-single-click", FALSE, NULL);
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                      "propagate-natural-height", TRUE, "max-content-height", 420, "width-request", 440,
                                      "vexpand", TRUE, "margin", 12, "shadow-type", GTK_SHADOW_IN, NULL);

  for (const char *const *label = labels; *label; label++)
    gtk_container_add (GTK_CONTAINER (list),
                       g_object_new (GTK_TYPE_LABEL, "label", *label, "xalign", 0.0, "margin", 8, NULL));
  gtk_container_add (GTK_CONTAINER (scroller), GTK_WIDGET (list));
  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (window))), scroller);
  g_signal_connect_swapped (list, "row-activated", G_CALLBACK (take_row), window);
  gimp_window_set_transient (GTK_WINDOW (window));
  gtk_widget_show_all (scroller);
  gtk_list_box_select_row (list, gtk_list_box_get_row_at_index (list, 0));
  gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (list, 0)));

  const gboolean accepted = gimp_dialog_run (GIMP_DIALOG (window)) == GTK_RESPONSE_OK;
  GtkListBoxRow *row      = accepted ? gtk_list_box_get_selected_row (list) : NULL;
  const int      chosen   = row ? gtk_list_box_row_get_index (row) + 1 : 0;

  gtk_widget_destroy (window);
  return chosen;
}
