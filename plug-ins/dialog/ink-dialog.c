#include "dialog/ink-dialog.h"

#include "dialog/ink-file-button.h"
#include "dialog/ink-help.h"
#include "dialog/ink-history.h"
#include "dialog/ink-orbiting.h"
#include "dialog/ink-pickers.h"
#include "dialog/ink-preset-bar.h"
#include "dialog/ink-preview.h"
#include "ink-arguments.h"
#include "settings/ink-script.h"
#include "sources/passes/ink-damage.h"

#define RESPONSE_RESET 1
#define RESPONSE_SCRIPT 2
#define COLUMN_WIDTH 310

typedef struct
{
  InkRun       *run;
  GtkWidget    *window, *warning;
  InkControls  *controls;
  InkHistory   *history;
  InkPreview   *preview;
  InkPresetBar *presets; /* NULL for a style that has none. */
  guint         pending;
  gboolean      flat; /* No layer tells of shapes, so the dialog has chosen to draw from the color. */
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
    ink_preview_update (dialog->preview, source, run->settings);
  else
    ink_preview_fail (dialog->preview, error);
  if (dialog->presets)
    ink_preset_bar_update (dialog->presets, source);
}

/* A preset changes many values at once, and they are taken up together. */
static void
schedule_refresh (Dialog *dialog)
{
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
on_drawn (gpointer data, const GError *error)
{
  gtk_dialog_set_response_sensitive (GTK_DIALOG (((Dialog *) data)->window), GTK_RESPONSE_OK, error == NULL);
}

static gboolean
wants_object (gpointer data)
{
  return ((Dialog *) data)->controls->picking != NULL;
}

static void
on_picked (gpointer data, guint id)
{
  const Dialog    *dialog = data;
  g_autofree char *before = NULL;

  if (! dialog->controls->picking)
    return;
  g_object_get (dialog->run->config, dialog->controls->picking, &before, NULL);

  g_autofree char *after = ink_object_list_toggle (before ? before : "", id);

  g_object_set (dialog->run->config, dialog->controls->picking, after, NULL);
}

static const InkPreviewFuncs preview_funcs = { on_drawn, wants_object, on_picked };

static gboolean
lacks_plot_file (const InkRun *run)
{
  return ink_run_has_output (run) && ink_run_output (run)->plotter && ! *ink_run_output (run)->svg;
}

static char *
write_script (const InkRun *run)
{
  const char *const indent    = "    ";
  const char       *procedure = run->style->schema.name;
  GString          *script    = g_string_new ("(script-fu-use-v3)\n");

  if (run->model)
    {
      g_string_append_printf (script, "(gimp-display-new\n  (plug-in-inkpass-%s\n%s#:file ", procedure, indent);
      ink_script_append_string (script, run->model->path);
    }
  else
    g_string_append_printf (script,
                            "(let ((image (vector-ref (gimp-get-images) 0)))\n  (plug-in-inkpass-%s\n%s#:image image",
                            procedure, indent);
  for (int role = 0; run->passes && role < INK_N_ROLES; role++)
    if (run->passes->chosen[role] && (role == INK_ROLE_COLOR || INK_ARGUMENT_ROLES & INK_ROLE_BIT (role)))
      {
        g_autofree char *name = gimp_item_get_name (GIMP_ITEM (run->passes->chosen[role]));

        g_string_append_printf (script, "\n%s#:%s (gimp-image-get-layer-by-name image ", indent,
                                role == INK_ROLE_COLOR ? "drawables (vector" : ink_role_choices[role].nick);
        ink_script_append_string (script, name);
        g_string_append (script, role == INK_ROLE_COLOR ? "))" : ")");
      }

  g_autoptr (InkSettings) settings = ink_settings_copy (run->settings);

  /* A script cannot ask for the plotter's file, as OK does. */
  if (lacks_plot_file (run))
    ink_settings_set (settings, "plotter", "false", NULL);
  ink_script_append_settings (script, settings, indent);
  return g_string_free (g_string_append (script, "))\n"), FALSE);
}

/* The script is shown as well, since on some desktops the clipboard empties when the dialog closes. */
static void
copy_script (Dialog *dialog)
{
  g_autofree char *script = write_script (dialog->run);
  g_autofree char *markup = g_markup_printf_escaped ("<b>%s</b>\n\n<tt>%s</tt>", _ ("Copied to the clipboard"), script);
  GtkClipboard    *clipboard = gtk_widget_get_clipboard (dialog->window, GDK_SELECTION_CLIPBOARD);
  GtkWidget       *popover =
      gtk_popover_new (gtk_dialog_get_widget_for_response (GTK_DIALOG (dialog->window), RESPONSE_SCRIPT));

  gtk_clipboard_set_text (clipboard, script, -1);
  gtk_clipboard_store (clipboard);
  gtk_container_add (GTK_CONTAINER (popover),
                     g_object_new (GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "wrap", TRUE, "max-width-chars",
                                   90, "margin", 10, "visible", TRUE, NULL));
  g_signal_connect (popover, "closed", G_CALLBACK (gtk_widget_destroy), NULL);
  gtk_popover_popup (GTK_POPOVER (popover));
}

static void
toggle_replace (GtkToggleButton *button, Dialog *dialog)
{
  dialog->run->replace = gtk_toggle_button_get_active (button);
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
  GtkWidget   *column = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                      "overlay-scrolling", FALSE, "width-request", COLUMN_WIDTH, "hexpand", FALSE, NULL);

  if (run->old)
    add_replace_switch (dialog);
  if (run->model)
    gtk_container_add (GTK_CONTAINER (ink_controls_section (controls, NULL)),
                       ink_orbiting_views_new (G_OBJECT (run->config)));
  else
    ink_pickers_add (controls, dialog->history, run->passes,
                     INK_ROLE_BIT (INK_ROLE_COLOR) | INK_ROLE_BIT (INK_ROLE_DEPTH), G_CALLBACK (on_passes_changed),
                     dialog);
  gtk_container_add (GTK_CONTAINER (ink_controls_section (controls, NULL)),
                     g_object_new (GTK_TYPE_SEPARATOR, "margin-top", 4, "margin-bottom", 4, NULL));
  if (run->extra)
    gtk_container_add (GTK_CONTAINER (ink_controls_section (controls, NULL)), run->extra);
  ink_controls_add (controls, run->config, run->settings);
  if (run->passes)
    gtk_box_reorder_child (GTK_BOX (controls->widget),
                           gtk_widget_get_parent (ink_controls_section (controls, N_ ("Passes"))), -1);

  gtk_widget_set_margin_end (controls->widget, 4);
  gtk_container_add (GTK_CONTAINER (column), controls->widget);
  gtk_container_set_focus_vadjustment (GTK_CONTAINER (controls->widget),
                                       gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (column)));
  return column;
}

/* Most of the screen, up to a size that shows a small render at full size. */
static void
set_size (GtkWidget *window)
{
  GdkRectangle area;

  gdk_monitor_get_workarea (gimp_get_monitor_at_pointer (), &area);
  gtk_window_set_default_size (GTK_WINDOW (window), MIN (area.width - 40, 1400), MIN (area.height - 70, 840));
}

static void
build (Dialog *dialog)
{
  InkRun          *run     = dialog->run;
  g_autofree char *title   = g_strdup_printf (_ ("Inkpass %s"), _ (run->style->title));
  GtkWidget       *content = g_object_new (GTK_TYPE_BOX, "spacing", 12, "margin", 10, NULL),
            *left          = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);

  dialog->window = gimp_dialog_new (title, "inkpass", NULL, 0, ink_help_show, run->page, _ ("Copy as Script-F_u"),
                                    RESPONSE_SCRIPT, _ ("_Reset"), RESPONSE_RESET, _ ("_Cancel"), GTK_RESPONSE_CANCEL,
                                    _ ("_OK"), GTK_RESPONSE_OK, NULL);
  gtk_widget_set_tooltip_text (gtk_dialog_get_widget_for_response (GTK_DIALOG (dialog->window), RESPONSE_SCRIPT),
                               _ ("Copy a script that makes this drawing"));
  gtk_widget_set_tooltip_text (gtk_dialog_get_widget_for_response (GTK_DIALOG (dialog->window), RESPONSE_RESET),
                               _ ("Go back to the default settings"));
  gimp_window_set_transient (GTK_WINDOW (dialog->window));
  set_size (dialog->window);

  dialog->history = ink_history_new (GTK_WINDOW (dialog->window));
  dialog->preview = ink_preview_new (run, &preview_funcs, dialog);
  dialog->presets = run->style->schema.presets ? ink_preset_bar_new (run) : NULL;
  dialog->warning = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0, "no-show-all", TRUE, NULL);
  gtk_container_add (GTK_CONTAINER (left), dialog->warning);
  gtk_container_add (GTK_CONTAINER (left), ink_preview_widget (dialog->preview));
  if (dialog->presets)
    gtk_container_add (GTK_CONTAINER (left), ink_preset_bar_widget (dialog->presets));
  gtk_container_add (GTK_CONTAINER (content), left);
  gtk_container_add (GTK_CONTAINER (content), make_column (dialog));
  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (dialog->window))), content);
  gtk_widget_show_all (content);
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
  if (lacks_plot_file (run) && ! ink_file_button_ask (dialog->window, G_OBJECT (run->config), "svg"))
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
  Dialog                  dialog   = { run };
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
        ink_arguments_write (run->config, defaults);
        dialog.flat = FALSE;
        take_passes (&dialog);
      }
    else if (response == RESPONSE_SCRIPT)
      copy_script (&dialog);

  ink_history_free (dialog.history);
  g_signal_handlers_disconnect_by_data (run->config, &dialog);
  g_clear_handle_id (&dialog.pending, g_source_remove);
  g_clear_pointer (&dialog.presets, ink_preset_bar_free);
  ink_preview_free (dialog.preview);
  gtk_widget_destroy (dialog.window);
  ink_controls_free (dialog.controls);
  gdk_display_flush (gdk_display_get_default ());
  return response == GTK_RESPONSE_OK;
}
