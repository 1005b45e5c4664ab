#include "dialog/ink-dialog.h"

#include "dialog/ink-file-button.h"
#include "dialog/ink-help.h"
#include "dialog/ink-history.h"
#include "dialog/ink-orbiting.h"
#include "dialog/ink-orders.h"
#include "dialog/ink-parts-tree.h"
#include "dialog/ink-pickers.h"
#include "dialog/ink-preset-bar.h"
#include "dialog/ink-script-popover.h"
#include "filter/ink-draw.h"
#include "ink-arguments.h"
#include "sources/passes/ink-damage.h"
#include "styles/ink-registry.h"
#include "styles/ink-stipple.h"
#include "styles/ink-viewfinder.h"

#define RESPONSE_RESET 1
#define RESPONSE_SCRIPT 2

typedef struct
{
  InkRun       *run;
  GtkWidget    *window, *warning;
  GtkWidget    *parts; /* Of a mesh that has several; or NULL. */
  InkControls  *controls;
  InkHistory   *history;
  InkPreview   *preview;
  InkPresetBar *presets; /* NULL for a style that has none. */
  InkContext   *context; /* Once it is needed. */
  InkEasel     *easel;   /* For the run's stack. */

  guint    pending;
  gboolean gray; /* The image is. */
  gboolean flat; /* No layer tells of shapes, so the dialog has chosen to draw from the color. */
} Dialog;

static void
take_passes (Dialog *dialog)
{
  const InkSource *source = ink_run_source (dialog->run, NULL);
  const gboolean   flat   = source && ! source->model && source->passes[INK_ROLE_COLOR].plane &&
                        ! source->passes[INK_ROLE_DEPTH].plane && ! source->passes[INK_ROLE_NORMAL].plane;
  g_autofree char *damage =
      source && ! source->model ? ink_damage_describe_all (source) : g_strdup (dialog->run->warning);
  g_autofree char *text =
      flat ? g_strdup (_ ("There is no depth layer, so this is drawn from the color alone. Depth would add true "
                          "outlines, forms and shading: add a depth map with File > Open as Layers."))
           : g_strconcat ("⚠ ", damage, NULL);

  if (flat != dialog->flat)
    g_object_set (dialog->run->config, "depth-encoding", flat ? "none" : "auto", NULL);
  dialog->flat = flat;
  g_object_set (dialog->warning, "label", text, "visible", flat || damage, NULL);
}

/* Reading the image takes time, and is needless for a new drawing that hides all of it. */
static const InkContext *
find_context (Dialog *dialog, const InkSource *source)
{
  const InkRun          *run    = dialog->run;
  const InkCommonParams *params = run->settings->values;

  if (dialog->context || ! run->passes || ! ink_passes_check (run->passes, NULL) ||
      (run->replace && ! gimp_item_is_valid (run->old)))
    return dialog->context;
  if (run->replace || source->selection || params->paper == INK_PAPER_NONE || *params->objects || *params->except)
    {
      g_autoptr (GKeyFile) record = ink_draw_record (run);

      dialog->context = ink_context_read (run->image, run->replace ? run->old : NULL, record);
    }
  return dialog->context;
}

static void
show_run (Dialog *dialog, const InkSource *source)
{
  InkOrder *order = ink_order_of_run (dialog->easel, dialog->run, source, find_context (dialog, source),
                                      dialog->parts || ink_object_picker_wants_map (dialog->controls->picker));

  order->gray = dialog->gray;

  ink_preview_show (dialog->preview, order);
}

static void
refresh (gpointer data)
{
  Dialog            *dialog = data;
  InkRun            *run    = dialog->run;
  g_autoptr (GError) error  = NULL;
  const InkSource   *source = ink_run_source (run, &error);

  dialog->pending = 0;
  ink_arguments_read (run->config, run->settings);
  ink_controls_update (dialog->controls, run->settings);
  if (source)
    show_run (dialog, source);
  else
    ink_preview_fail (dialog->preview, error);
  if (dialog->presets)
    ink_preset_bar_update (dialog->presets, source);
}

/* A preset changes many values at once, and they are taken up together. */
static void
schedule_refresh (gpointer data)
{
  Dialog *dialog = data;

  if (! dialog->pending)
    dialog->pending = g_idle_add_once (refresh, dialog);
}

static void
on_passes_changed (Dialog *dialog)
{
  take_passes (dialog);
  schedule_refresh (dialog);
}

static void
on_drawn (gpointer data, const InkOrder *order, const GError *error)
{
  Dialog *dialog = data;

  gtk_dialog_set_response_sensitive (GTK_DIALOG (dialog->window), GTK_RESPONSE_OK, error == NULL);
  if (dialog->parts)
    ink_parts_tree_set_map (dialog->parts, order ? order->objects : NULL);
  else
    ink_object_picker_set_map (dialog->controls->picker, order ? order->objects : NULL);
}

static void
take_look (GtkComboBox *looks, Dialog *dialog)
{
  const InkStyle *style = ink_styles_find (gtk_combo_box_get_active_id (looks));

  g_clear_pointer (&dialog->run->stack, g_array_unref);

  if (style)
    ink_stack_add (dialog->run->stack = ink_stack_new (), style, NULL);
  schedule_refresh (dialog);
}

/* For a mesh that has no drawings yet. */
static void
add_looks (Dialog *dialog)
{
  GtkWidget *looks = gtk_combo_box_text_new ();

  gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (looks), "", _ ("Shaded model"));
  for (const InkStyle *const *style = ink_styles; *style; style++)
    if (! (*style)->viewer)
      gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (looks), (*style)->schema.name, _ ((*style)->title));
  g_object_set (
      looks, "active", 0, "tooltip-text",
      _ ("Draw the view in this style at once. Filters > Inkpass then has all its settings, such as callouts"), NULL);
  g_signal_connect (looks, "changed", G_CALLBACK (take_look), dialog);
  ink_pass_wheel_on (looks);
  ink_add_row (ink_controls_section (dialog->controls, NULL), dialog->controls->labels, _ ("Draw as"), looks);
}

static void
add_parts (Dialog *dialog)
{
  const InkMesh *mesh = dialog->run->model->model;

  if (mesh->n_parts < 2 || mesh->n_parts > INK_MOST_PARTS)
    return;
  dialog->parts = ink_parts_tree_new (mesh, G_OBJECT (dialog->run->config), ink_preview_canvas (dialog->preview));
  gtk_container_add (GTK_CONTAINER (ink_controls_section (dialog->controls, N_ ("Parts of the model"))), dialog->parts);
}

static void
toggle_replace (GtkToggleButton *button, Dialog *dialog)
{
  dialog->run->replace = gtk_toggle_button_get_active (button);
  g_clear_pointer (&dialog->context, ink_context_unref);
  schedule_refresh (dialog);
}

static void
add_replace_switch (Dialog *dialog)
{
  g_autofree char *name  = gimp_item_get_name (dialog->run->old);
  g_autofree char *label = g_strdup_printf (_ ("Redraw “%s” in place"), name);
  GtkWidget       *check = gtk_check_button_new_with_label (label);

  gtk_label_set_ellipsize (GTK_LABEL (gtk_bin_get_child (GTK_BIN (check))), PANGO_ELLIPSIZE_MIDDLE);
  g_object_set (
      check, "active", dialog->run->replace, "tooltip-text",
      _ ("Draw the selected drawing again, and keep what you have done to it. Otherwise a new group is added"), NULL);
  g_signal_connect (check, "toggled", G_CALLBACK (toggle_replace), dialog);
  ink_history_watch (dialog->history, check, "active");
  gtk_container_add (GTK_CONTAINER (ink_controls_section (dialog->controls, NULL)), check);
}

static GtkWidget *
make_column (Dialog *dialog)
{
  InkRun      *run      = dialog->run;
  InkControls *controls = dialog->controls = ink_controls_new ();
  GtkWidget   *main                        = ink_controls_section (controls, NULL);

  controls->picker = ink_object_picker_new (ink_preview_canvas (dialog->preview), schedule_refresh, dialog);
  if (run->old)
    add_replace_switch (dialog);
  if (run->model)
    {
      gtk_container_add (GTK_CONTAINER (main),
                         ink_orbiting_views_new (G_OBJECT (run->config),
                                                 run->style == &ink_style_stipple &&
                                                     ((const InkScan *) run->model->model)->volume->anatomical));
      ink_orbiting_attach (ink_preview_canvas (dialog->preview), G_OBJECT (run->config));
    }
  else
    ink_pickers_add (controls, dialog->history, run->passes, G_CALLBACK (on_passes_changed), dialog);
  if (run->extra)
    gtk_container_add (GTK_CONTAINER (main), run->extra);
  if (run->style == &ink_style_viewfinder && ! run->stack && ! run->remembered)
    add_looks (dialog);
  if (run->style == &ink_style_viewfinder)
    add_parts (dialog);

  ink_controls_add (controls, run->config, run->settings, run->style->main,
                    ink_run_has_output (run) ? INK_STAGE_OUTPUT : INK_STAGE_PEN);
  if (run->passes)
    gtk_box_reorder_child (GTK_BOX (controls->widget),
                           gtk_widget_get_parent (ink_controls_section (controls, N_ ("Passes"))), -1);
  return ink_controls_column (controls, GTK_WINDOW (dialog->window));
}

static void
build (Dialog *dialog)
{
  InkRun          *run = dialog->run;
  g_autofree char *title =
      g_strdup_printf (_ ("Inkpass %s"), run->remembered ? _ ("Change View") : _ (run->style->title));
  GtkWidget *left = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);

  dialog->window = gimp_dialog_new (title, "inkpass", NULL, 0, ink_help_show, run->page, _ ("Copy as Script-F_u"),
                                    RESPONSE_SCRIPT, _ ("_Reset"), RESPONSE_RESET, _ ("_Cancel"), GTK_RESPONSE_CANCEL,
                                    _ ("_OK"), GTK_RESPONSE_OK, NULL);
  gtk_widget_set_tooltip_text (gtk_dialog_get_widget_for_response (GTK_DIALOG (dialog->window), RESPONSE_SCRIPT),
                               _ ("Copy a script that makes this drawing"));
  gtk_widget_set_tooltip_text (gtk_dialog_get_widget_for_response (GTK_DIALOG (dialog->window), RESPONSE_RESET),
                               run->remembered ? _ ("Go back to the view that the image has")
                                               : _ ("Go back to the default settings"));

  dialog->history = ink_history_new (GTK_WINDOW (dialog->window));
  dialog->preview = ink_preview_new (run->model ? INK_PREVIEW_ORBITS : INK_PREVIEW_COMPARES, on_drawn, dialog);
  dialog->presets = run->style->schema.presets ? ink_preset_bar_new (run) : NULL;
  dialog->warning = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0, "no-show-all", TRUE, NULL);
  gtk_container_add (GTK_CONTAINER (left), dialog->warning);
  gtk_container_add (GTK_CONTAINER (left), ink_preview_widget (dialog->preview));
  if (dialog->presets)
    gtk_container_add (GTK_CONTAINER (left), ink_preset_bar_widget (dialog->presets));
  ink_fill_dialog (dialog->window, left, make_column (dialog));
  ink_history_watch (dialog->history, run->config, NULL);
}

/* Takes the final settings, and returns whether they can be drawn with. */
static gboolean
confirm (Dialog *dialog)
{
  InkRun            *run   = dialog->run;
  g_autoptr (GError) error = NULL;

  /* A number that is still being typed counts once it loses the focus. */
  gtk_window_set_focus (GTK_WINDOW (dialog->window), NULL);
  ink_arguments_read (run->config, run->settings);
  if (ink_run_lacks_plot_file (run) && ! ink_file_button_ask (dialog->window, G_OBJECT (run->config), "svg"))
    return FALSE;
  ink_arguments_read (run->config, run->settings);
  if (ink_run_has_output (run) && ! ink_output_check (ink_run_output (run), &error))
    ink_show_error (dialog->window, error);
  return ! error;
}

gboolean
ink_dialog_run (InkRun *run)
{
  g_autoptr (InkSettings) defaults = ink_settings_new (&run->style->schema);
  Dialog                  dialog   = { run, .easel = ink_easel_new (),
                                       .gray = run->image && gimp_image_get_base_type (run->image) == GIMP_GRAY };
  int                     response;

  gimp_ui_init ("inkpass");
  ink_arguments_write (run->config, run->settings);
  build (&dialog);
  g_signal_connect_swapped (run->config, "notify", G_CALLBACK (schedule_refresh), &dialog);
  on_passes_changed (&dialog);

  while ((response = gimp_dialog_run (GIMP_DIALOG (dialog.window))) > 0 ||
         (response == GTK_RESPONSE_OK && ! confirm (&dialog)))
    if (response == RESPONSE_RESET)
      {
        ink_arguments_write (run->config, run->remembered ? run->remembered : defaults);
        dialog.flat = FALSE;
        take_passes (&dialog);
      }
    else if (response == RESPONSE_SCRIPT)
      ink_script_popover_show (run, gtk_dialog_get_widget_for_response (GTK_DIALOG (dialog.window), RESPONSE_SCRIPT));

  ink_history_free (dialog.history);
  g_signal_handlers_disconnect_by_data (run->config, &dialog);
  g_clear_handle_id (&dialog.pending, g_source_remove);
  g_clear_pointer (&dialog.presets, ink_preset_bar_free);
  ink_object_picker_free (dialog.controls->picker);
  ink_preview_free (dialog.preview);
  ink_easel_free (dialog.easel);
  ink_context_unref (dialog.context);
  gtk_widget_destroy (dialog.window);
  ink_controls_free (dialog.controls);
  gdk_display_flush (gdk_display_get_default ());
  return response == GTK_RESPONSE_OK;
}
