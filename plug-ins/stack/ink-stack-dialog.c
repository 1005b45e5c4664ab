#include "stack/ink-stack-dialog.h"

#include "dialog/ink-controls.h"
#include "dialog/ink-help.h"
#include "dialog/ink-orders.h"
#include "filter/ink-board.h"
#include "ink-arguments.h"
#include "styles/ink-stack-presets.h"

typedef struct
{
  GimpImage   *image;
  char        *folder;
  InkPasses   *passes;
  InkContext  *context;
  InkEasel    *easel;
  GArray      *stack; /* NULL if the chosen one cannot be read. */
  InkPreview  *preview;
  InkControls *controls;
  GtkWidget   *window, *names, *delete_button, *drawings;
} Dialog;

static void
refresh (Dialog *dialog)
{
  g_autoptr (GError) error  = NULL;
  const InkSource   *source = ink_passes_source (dialog->passes, &error);

  if (! source)
    {
      ink_preview_fail (dialog->preview, error);
      return;
    }

  InkOrder *order = ink_order_of_stack (dialog->easel, dialog->stack, source, dialog->context);

  order->gray = gimp_image_get_base_type (dialog->image) == GIMP_GRAY;
  ink_preview_show (dialog->preview, order);
}

static void
on_drawn (gpointer data, const InkOrder *order, const GError *error)
{
  const Dialog *dialog = data;

  gtk_dialog_set_response_sensitive (GTK_DIALOG (dialog->window), GTK_RESPONSE_OK, error == NULL);
  ink_object_picker_set_map (dialog->controls->picker, order ? order->objects : NULL);
}

static void
take_objects (GtkEntry *entry, Dialog *dialog)
{
  const InkSetting *setting = g_object_get_data (G_OBJECT (entry), "setting");

  ink_param_parse (setting->param, gtk_entry_get_text (entry), setting->value, NULL);
  refresh (dialog);
}

static void
add_objects (Dialog *dialog, const InkSetting *setting, const char *placeholder)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", *(char **) setting->value, "placeholder-text", placeholder,
                                   "width-chars", 6, "tooltip-text", _ (setting->param->help), NULL);

  ink_add_row (dialog->drawings, dialog->controls->labels, _ (setting->param->label), entry);
  ink_object_picker_attach (dialog->controls->picker, entry, TRUE);
  g_object_set_data (G_OBJECT (entry), "setting", (gpointer) setting);
  g_signal_connect (entry, "changed", G_CALLBACK (take_objects), dialog);
}

static void
take_preset (GtkComboBox *list, Dialog *dialog)
{
  g_autoptr (GError) error = NULL;

  if (! gtk_combo_box_get_active_id (list))
    return;
  if (! g_object_get_data (G_OBJECT (list), "changed"))
    {
      g_object_set_data (G_OBJECT (list), "changed", list);
      gtk_combo_box_text_remove (GTK_COMBO_BOX_TEXT (list), 0);
    }
  if (ink_presets_apply (g_object_get_data (G_OBJECT (list), "settings"), dialog->folder,
                         gtk_combo_box_get_active_id (list), &error))
    refresh (dialog);
  else
    ink_show_error (dialog->window, error);
}

/* Its first entry stands for the stack's own look, until another is chosen. */
static void
add_presets (Dialog *dialog, const InkStackItem *item)
{
  GtkWidget *list = gtk_combo_box_text_new ();

  ink_list_presets (list, &item->style->schema, NULL);
  gtk_combo_box_text_prepend (GTK_COMBO_BOX_TEXT (list), NULL, _ ("As in the stack"));
  gtk_combo_box_set_active (GTK_COMBO_BOX (list), 0);
  ink_add_row (dialog->drawings, dialog->controls->labels, _ ("Look"), list);
  g_object_set_data (G_OBJECT (list), "settings", item->settings);
  g_signal_connect (list, "changed", G_CALLBACK (take_preset), dialog);
}

/* From the top, as layers are listed. */
static void
list_drawings (Dialog *dialog)
{
  for (guint i = dialog->stack->len; i-- > 0;)
    {
      const InkStackItem *item = ink_stack_item (dialog->stack, i);
      GtkWidget          *title =
          g_object_new (GTK_TYPE_LABEL, "label", _ (item->style->title), "xalign", 0.0, "margin-top", 8, NULL);

      gimp_label_set_attributes (GTK_LABEL (title), PANGO_ATTR_WEIGHT, PANGO_WEIGHT_BOLD, -1);
      gtk_container_add (GTK_CONTAINER (dialog->drawings), title);
      add_presets (dialog, item);
      add_objects (dialog, ink_settings_find (item->settings, "objects", NULL), _ ("Everything"));
      add_objects (dialog, ink_settings_find (item->settings, "except", NULL), _ ("Nothing"));
    }
  gtk_widget_show_all (dialog->drawings);
}

static const char *
chosen_name (const Dialog *dialog)
{
  return gtk_combo_box_get_active_id (GTK_COMBO_BOX (dialog->names));
}

static void
take_name (Dialog *dialog)
{
  g_autoptr (GError) error = NULL;

  if (! chosen_name (dialog))
    return;
  ink_object_picker_close (dialog->controls->picker);
  gtk_container_foreach (GTK_CONTAINER (dialog->drawings), (GtkCallback) (GCallback) gtk_widget_destroy, NULL);
  gtk_widget_set_sensitive (dialog->delete_button, ! ink_presets_built_in (&ink_stack_schema, chosen_name (dialog)));
  g_clear_pointer (&dialog->stack, g_array_unref);
  dialog->stack = ink_stack_load (dialog->folder, chosen_name (dialog), &error);
  if (! dialog->stack)
    {
      ink_preview_fail (dialog->preview, error);
      return;
    }
  list_drawings (dialog);
  refresh (dialog);
}

static void
save_own (Dialog *dialog)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) stack =
      ink_passes_check (dialog->passes, &error) ? ink_board_stack_of_image (dialog->image, &error) : NULL;
  g_autofree char *name = stack ? ink_ask_name (dialog->window, _ ("Save Stack"), _ ("My stack")) : NULL;

  if (name && ink_may_save_preset (dialog->window, &ink_stack_schema, name) &&
      ink_stack_save (stack, dialog->folder, name, &error))
    ink_list_presets (dialog->names, &ink_stack_schema, name);
  if (error)
    ink_show_error (dialog->window, error);
}

static void
delete_chosen (Dialog *dialog)
{
  if (ink_delete_preset (dialog->window, &ink_stack_schema, chosen_name (dialog)))
    ink_list_presets (dialog->names, &ink_stack_schema, NULL);
}

static GtkWidget *
make_column (Dialog *dialog)
{
  GtkWidget *box = ink_controls_section (dialog->controls, NULL);

  dialog->names    = gtk_combo_box_text_new ();
  dialog->drawings = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  dialog->delete_button =
      ink_add_button (ink_add_row (box, dialog->controls->labels, _ ("_Stack"), dialog->names), GIMP_ICON_EDIT_DELETE,
                      _ ("Delete"), _ ("Delete this stack"), G_CALLBACK (delete_chosen), dialog);
  ink_add_button (box, NULL, _ ("Sa_ve the Image’s Drawings as a Stack..."),
                  _ ("Keep their styles, settings and objects under a name, for other images and for sequences"),
                  G_CALLBACK (save_own), dialog);
  gtk_container_add (GTK_CONTAINER (box), dialog->drawings);
  g_signal_connect_swapped (dialog->names, "changed", G_CALLBACK (take_name), dialog);
  return ink_controls_column (dialog->controls, GTK_WINDOW (dialog->window));
}

GArray *
ink_stack_dialog_run (GimpImage *image, GimpProcedureConfig *config)
{
  gimp_ui_init ("inkpass");
  ink_arguments_learn_brushes ();

  g_autofree char      *folder = ink_arguments_preset_folder (), *last = NULL;
  g_autoptr (InkEasel)  easel  = ink_easel_new ();
  g_autoptr (InkPasses) passes = ink_passes_new (image, INK_SHAPE_ROLES | INK_ROLE_BIT (INK_ROLE_OCCLUSION), 0);
  Dialog                dialog = {
    image, folder, passes, ink_context_read (image, NULL, NULL), easel, .controls = ink_controls_new ()
  };

  ink_passes_complete (passes, NULL);
  dialog.window           = gimp_dialog_new (_ ("Inkpass Stacks"), "inkpass-stacks", NULL, 0, ink_help_show, "revising",
                                             _ ("_Cancel"), GTK_RESPONSE_CANCEL, _ ("_OK"), GTK_RESPONSE_OK, NULL);
  dialog.preview          = ink_preview_new (INK_PREVIEW_COMPARES, on_drawn, &dialog);
  dialog.controls->picker = ink_object_picker_new (ink_preview_canvas (dialog.preview), NULL, NULL);
  ink_fill_dialog (dialog.window, ink_preview_widget (dialog.preview), make_column (&dialog));
  g_object_get (config, "preset", &last, NULL);
  ink_list_presets (dialog.names, &ink_stack_schema, last);
  if (gimp_dialog_run (GIMP_DIALOG (dialog.window)) == GTK_RESPONSE_OK)
    g_object_set (config, "preset", chosen_name (&dialog), "settings", "", NULL);
  else
    g_clear_pointer (&dialog.stack, g_array_unref);

  ink_object_picker_free (dialog.controls->picker);
  ink_preview_free (dialog.preview);
  gtk_widget_destroy (dialog.window);
  ink_controls_free (dialog.controls);
  ink_context_unref (dialog.context);
  gdk_display_flush (gdk_display_get_default ());
  return dialog.stack;
}
