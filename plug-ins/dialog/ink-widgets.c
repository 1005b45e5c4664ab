#include "dialog/ink-widgets.h"

#include "base/ink-error.h"
#include "base/ink-file.h"
#include "ink-arguments.h"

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

/* A portal, and the chooser of Windows, take only patterns. Those tell letter case apart elsewhere. */
static void
add_filter (GtkFileChooser *chooser, const char *name, const char *extensions)
{
  GtkFileFilter *filter = gtk_file_filter_new ();
  g_auto (GStrv) list   = g_strsplit (extensions, ",", -1);

  gtk_file_filter_set_name (filter, name);
  for (GStrv extension = list; *extension; extension++)
    {
      g_autoptr (GString) pattern = g_string_new ("*.");

      for (const char *letter = *extension; *letter; letter++)
        if (G_DIR_SEPARATOR == '\\')
          g_string_append_c (pattern, *letter);
        else
          g_string_append_printf (pattern, "[%c%c]", *letter, g_ascii_toupper (*letter));
      gtk_file_filter_add_pattern (filter, pattern->str);
    }
  if (! *list)
    gtk_file_filter_add_pattern (filter, "*");
  gtk_file_chooser_add_filter (chooser, filter);
}

char *
ink_choose_file (GtkWidget *near, const char *title, const char *extensions, const char *suggested)
{
  g_autoptr (GtkFileChooserNative) dialog = gtk_file_chooser_native_new (
      title, window_of (near), suggested ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (dialog);

  if (extensions)
    {
      add_filter (chooser, extensions, extensions);
      add_filter (chooser, _ ("All files"), "");
    }
  gtk_file_chooser_set_do_overwrite_confirmation (chooser, TRUE);

  g_autofree char *folder = suggested && g_path_is_absolute (suggested) ? g_path_get_dirname (suggested) : NULL;
  g_autofree char *name   = suggested ? g_filename_display_basename (suggested) : NULL;

  if (folder)
    gtk_file_chooser_set_current_folder (chooser, folder);
  if (name)
    gtk_file_chooser_set_current_name (chooser, name);
  return gtk_native_dialog_run (GTK_NATIVE_DIALOG (dialog)) == GTK_RESPONSE_ACCEPT
             ? gtk_file_chooser_get_filename (chooser)
             : NULL;
}

GStrv
ink_choose_files (GtkWidget *near, const char *title, const char *folder)
{
  g_autoptr (GtkFileChooserNative) dialog =
      gtk_file_chooser_native_new (title, window_of (near), GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  g_autoptr (GStrvBuilder) chosen = g_strv_builder_new ();

  gtk_file_chooser_set_select_multiple (GTK_FILE_CHOOSER (dialog), TRUE);
  if (folder)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), folder);

  GSList *paths = gtk_native_dialog_run (GTK_NATIVE_DIALOG (dialog)) == GTK_RESPONSE_ACCEPT
                      ? gtk_file_chooser_get_filenames (GTK_FILE_CHOOSER (dialog))
                      : NULL;

  if (! paths)
    return NULL;
  for (const GSList *path = paths; path; path = path->next)
    g_strv_builder_add (chosen, path->data);
  g_slist_free_full (paths, g_free);
  return g_strv_builder_end (chosen);
}

char *
ink_ask_name (GtkWidget *near, const char *title, const char *suggested)
{
  GtkWidget *dialog = gtk_dialog_new_with_buttons (title, window_of (near), GTK_DIALOG_MODAL, _ ("_Cancel"),
                                                   GTK_RESPONSE_CANCEL, _ ("_Save"), GTK_RESPONSE_OK, NULL);
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "text", suggested, "activates-default", TRUE, "width-chars", 28, NULL);
  g_autoptr (GtkSizeGroup) labels = gtk_size_group_new (GTK_SIZE_GROUP_NONE);

  g_object_set (ink_add_row (gtk_dialog_get_content_area (GTK_DIALOG (dialog)), labels, _ ("_Name"), entry), "margin",
                12, NULL);
  gtk_dialog_set_default_response (GTK_DIALOG (dialog), GTK_RESPONSE_OK);
  gtk_widget_show_all (dialog);

  char *name = gtk_dialog_run (GTK_DIALOG (dialog)) == GTK_RESPONSE_OK
                   ? g_strstrip (g_strdup (gtk_entry_get_text (GTK_ENTRY (entry))))
                   : NULL;

  gtk_widget_destroy (dialog);
  return name;
}

GtkWidget *
ink_note_new (const char *text, int characters)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0,
                       "max-width-chars", characters, NULL);
}

void
ink_fill_dialog (GtkWidget *dialog, GtkWidget *picture, GtkWidget *column)
{
  GtkWidget   *content = g_object_new (GTK_TYPE_BOX, "spacing", 12, "margin", 10, NULL);
  GdkRectangle area;

  /* Most of the screen, up to a size that shows a small render at full size. */
  gdk_monitor_get_workarea (gimp_get_monitor_at_pointer (), &area);
  gtk_window_set_default_size (GTK_WINDOW (dialog), MIN (area.width - 40, 1400), MIN (area.height - 70, 840));
  gimp_window_set_transient (GTK_WINDOW (dialog));
  gtk_container_add (GTK_CONTAINER (content), picture);
  gtk_container_add (GTK_CONTAINER (content), column);
  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (dialog))), content);
  gtk_widget_show_all (content);
}

gboolean
ink_may_save_preset (GtkWidget *near, const InkSchema *schema, const char *name)
{
  g_autofree char *folder = ink_arguments_preset_folder (), *existing = ink_presets_find_file (schema, folder, name);
  g_autofree char *question = g_strdup_printf (_ ("You already have a preset called “%s”. Replace it?"), name);

  return ! existing || ink_confirm (near, question, _ ("_Replace"));
}

gboolean
ink_delete_preset (GtkWidget *near, const InkSchema *schema, const char *name)
{
  g_autofree char *folder   = ink_arguments_preset_folder (),
                  *question = g_strdup_printf (_ ("Delete the preset “%s”?"), name);
  g_autoptr (GError) error  = NULL;
  const gboolean     gone =
      ink_confirm (near, question, _ ("_Delete")) && ink_presets_delete (schema, folder, name, &error);

  if (error)
    ink_show_error (near, error);
  return gone;
}

void
ink_list_presets (GtkWidget *list, const InkSchema *schema, const char *name)
{
  g_autofree char *folder = ink_arguments_preset_folder ();
  g_auto (GStrv)   names  = ink_presets_list (schema, folder);

  gtk_combo_box_text_remove_all (GTK_COMBO_BOX_TEXT (list));
  for (char **each = names; *each; each++)
    gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (list), *each,
                               ink_presets_built_in (schema, *each) ? _ (ink_presets_built_in (schema, *each)->label)
                                                                    : *each);
  if (! name || ! gtk_combo_box_set_active_id (GTK_COMBO_BOX (list), name))
    gtk_combo_box_set_active (GTK_COMBO_BOX (list), 0);
}

gboolean
ink_same_color (GeglColor *a, GeglColor *b)
{
  guint8 pixels[2][4];

  gegl_color_get_pixel (a, babl_format ("R'G'B'A u8"), pixels[0]);
  gegl_color_get_pixel (b, babl_format ("R'G'B'A u8"), pixels[1]);
  return memcmp (pixels[0], pixels[1], sizeof pixels[0]) == 0;
}
