#include "open/ink-open-dialog.h"

#include "dialog/ink-controls.h"
#include "dialog/ink-help.h"
#include "dialog/ink-widgets.h"
#include "image/ink-pixels.h"
#include "ink-arguments.h"
#include "open/ink-files.h"
#include "open/ink-pass-rows.h"

#define RESPONSE_ADD 1

typedef struct
{
  InkRender           *render;
  InkSettings         *settings;
  GimpProcedureConfig *config;
  GtkWidget           *window, *list, *summary;
  char                *folder; /* Where files were last chosen. */
  guint                pending;
} Dialog;

static void schedule_refresh (Dialog *dialog);

static char *
describe (const InkRender *render)
{
  const InkCamera *camera = &render->camera;
  GString         *text   = g_string_new (NULL);

  if (! render->chosen[INK_ROLE_DEPTH])
    g_string_append (text, _ ("No pass holds depth, which most styles need. Add its file, or correct a role."));
  else if (camera->fitted && camera->orthographic)
    g_string_append (text, _ ("Depth and normals fit an orthographic camera."));
  else if (camera->fitted)
    g_string_append_printf (text, _ ("Depth and normals fit a %.0f mm lens."),
                            ink_lens_millimeters (camera->focal, render->width, render->height));
  for (guint i = 0; i < render->warnings->len; i++)
    g_string_append_printf (text, "%s⚠ %s", text->len ? "\n" : "", (char *) render->warnings->pdata[i]);
  return g_string_free (text, FALSE);
}

static void
refresh (gpointer data)
{
  Dialog            *dialog = data;
  const InkJob       job    = ink_pixels_job ();
  g_autoptr (GError) error  = NULL;

  dialog->pending = 0;
  ink_arguments_read (dialog->config, dialog->settings);

  const gboolean   ready   = ink_render_understand (dialog->render, dialog->settings->values, &job, &error);
  g_autofree char *summary = ready ? describe (dialog->render) : g_strdup (error->message);

  gtk_label_set_text (GTK_LABEL (dialog->summary), summary);
  gtk_dialog_set_response_sensitive (GTK_DIALOG (dialog->window), GTK_RESPONSE_OK, ready);
  ink_pass_rows_fill (GTK_GRID (dialog->list), dialog->render, G_CALLBACK (schedule_refresh), dialog);
}

static void
schedule_refresh (Dialog *dialog)
{
  if (! dialog->pending)
    dialog->pending = g_idle_add_once (refresh, dialog);
}

/* Returns whether the user chose any. A first file that is chosen alone brings its siblings along. */
static gboolean
add_files (Dialog *dialog)
{
  g_auto (GStrv) paths = ink_choose_files (dialog->window, _ ("Choose a Render or Its Passes"), dialog->folder);
  const gboolean first = dialog->render->passes->len == 0;

  if (! paths)
    return FALSE;
  for (char **path = paths; *path; path++)
    {
      g_autoptr (GError) error = NULL;

      g_free (dialog->folder);
      dialog->folder = g_path_get_dirname (*path);
      if (! ink_files_add (dialog->render, *path, first && ! paths[1], &error))
        ink_show_error (dialog->window, error);
    }
  g_clear_handle_id (&dialog->pending, g_source_remove);
  refresh (dialog);
  return TRUE;
}

static void
build (Dialog *dialog, InkControls *controls)
{
  static const char *const shown[] = { "projection", "focal-length", "derive" };
  GtkWidget               *content =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 10, "margin", 12, NULL);
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                      "overlay-scrolling", FALSE, "expand", TRUE, "shadow-type", GTK_SHADOW_IN, NULL);

  dialog->window =
      gimp_dialog_new (_ ("Open Render Passes"), "inkpass-open", NULL, 0, ink_help_show, "passes", _ ("_Add Files..."),
                       RESPONSE_ADD, _ ("_Cancel"), GTK_RESPONSE_CANCEL, _ ("_Open"), GTK_RESPONSE_OK, NULL);
  gtk_window_set_default_size (GTK_WINDOW (dialog->window), 900, 620);
  gimp_window_set_transient (GTK_WINDOW (dialog->window));
  dialog->list    = g_object_new (GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 8, "margin", 8, NULL);
  dialog->summary = ink_note_new ("", 80);
  for (gsize i = 0; i < G_N_ELEMENTS (shown); i++)
    ink_controls_add_one (controls, dialog->config, ink_settings_find (dialog->settings, shown[i], NULL)->param,
                          N_ ("Camera and derived passes"));

  gtk_container_add (GTK_CONTAINER (scroller), dialog->list);
  gtk_container_add (GTK_CONTAINER (content), scroller);
  gtk_container_add (GTK_CONTAINER (content), dialog->summary);
  gtk_container_add (GTK_CONTAINER (content), controls->widget);
  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (dialog->window))), content);
  gtk_widget_show_all (content);
}

gboolean
ink_open_dialog_run (InkRender *render, InkSettings *settings, GimpProcedureConfig *config)
{
  g_auto (GStrv) last     = NULL;
  int            response = GTK_RESPONSE_CANCEL;

  gimp_ui_init ("inkpass");
  g_object_get (config, "files", &last, NULL);
  /* What was said about the last render does not hold for this one. */
  ink_arguments_write (config, settings);

  Dialog       dialog   = { render, settings, config, .folder = last && *last ? g_path_get_dirname (*last) : NULL };
  InkControls *controls = ink_controls_new ();

  build (&dialog, controls);
  g_signal_connect_swapped (config, "notify", G_CALLBACK (schedule_refresh), &dialog);
  if (add_files (&dialog))
    while ((response = gimp_dialog_run (GIMP_DIALOG (dialog.window))) == RESPONSE_ADD)
      add_files (&dialog);

  gtk_window_set_focus (GTK_WINDOW (dialog.window), NULL);
  g_signal_handlers_disconnect_by_data (config, &dialog);
  g_clear_handle_id (&dialog.pending, g_source_remove);
  ink_arguments_read (config, settings);
  if (render->passes->len)
    g_object_set (config, "files", (const char *[]) { ((InkFound *) render->passes->pdata[0])->path, NULL }, NULL);
  gtk_widget_destroy (dialog.window);
  gdk_display_flush (gdk_display_get_default ());
  ink_controls_free (controls);
  g_free (dialog.folder);
  return response == GTK_RESPONSE_OK;
}
