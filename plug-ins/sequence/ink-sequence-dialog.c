#include "sequence/ink-sequence-dialog.h"

#include "base/ink-error.h"
#include "base/ink-file.h"
#include "dialog/ink-canvas.h"
#include "dialog/ink-controls.h"
#include "dialog/ink-help.h"
#include "dialog/ink-history.h"
#include "dialog/ink-pictures.h"
#include "dialog/ink-widgets.h"
#include "dialog/ink-worker.h"
#include "image/ink-pixels.h"
#include "ink-arguments.h"
#include "sequence/ink-numbering.h"
#include "sequence/ink-order.h"
#include "sequence/ink-size-menu.h"
#include "settings/ink-presets.h"
#include "sources/volume/ink-dicom-series.h"
#include "styles/ink-registry.h"
#include "styles/ink-stack-presets.h"

/* An order is taken up once the user has stopped typing for this many milliseconds. */
#define PAUSE 250

/* An order and its last frame, which only the worker touches. Shared by reference. */
typedef struct
{
  InkSequence  *sequence;
  GCancellable *outdated; /* What a sequence has learned must be whole, so nothing less than a new order stops it. */
  InkDrawing   *drawing;
  int           frame;
} Order;

typedef struct
{
  GObject   *config;
  GtkWidget *window, *inputs, *styles, *presets, *size, *scrubber, *message;
  InkCanvas *canvas;
  InkWorker *worker;
  Order     *order; /* NULL if it has changed, or is wrong. */
  guint      pending;
} Dialog;

typedef struct
{
  Order     *order;
  int        frame;
  InkView    view;
  InkRect    size;
  GdkPixbuf *picture;
  GError    *error;
} Task;

static void
clear_order (gpointer data)
{
  Order *order = data;

  g_clear_pointer (&order->drawing, ink_drawing_unref);
  ink_sequence_free (order->sequence);
  g_object_unref (order->outdated);
}

static void
drop_order (Dialog *dialog)
{
  if (! dialog->order)
    return;
  g_cancellable_cancel (dialog->order->outdated);
  g_rc_box_release_full (g_steal_pointer (&dialog->order), clear_order);
}

static void
work (gpointer data, const InkJob *job)
{
  Task  *task  = data;
  Order *order = task->order;

  if (! order->drawing || order->frame != task->frame)
    {
      g_clear_pointer (&order->drawing, ink_drawing_unref);
      order->drawing = ink_sequence_draw (order->sequence, task->frame, TRUE,
                                          &(InkJob) { job->threads, order->outdated }, &task->error);
      order->frame   = task->frame;
    }
  if (! order->drawing)
    return;
  task->size    = ink_view_whole (order->drawing, 1).rect;
  task->picture = MIN (task->view.rect.width, task->view.rect.height) < 2
                      ? NULL
                      : ink_picture_of_drawing (order->drawing, task->view, job);
}

static void
done (gpointer data, gpointer user_data)
{
  const Task *task   = data;
  Dialog     *dialog = user_data;

  if (task->order != dialog->order)
    return;
  gtk_label_set_text (GTK_LABEL (dialog->message), task->error ? task->error->message : "");
  if (task->picture)
    {
      ink_canvas_set_pictures (dialog->canvas, task->view, task->picture, NULL);
      gtk_widget_set_opacity (GTK_WIDGET (dialog->canvas), 1);
    }
  if (! task->error)
    ink_canvas_set_size (dialog->canvas, task->size.width, task->size.height);
}

static void
free_task (gpointer data)
{
  Task *task = data;

  g_rc_box_release_full (task->order, clear_order);
  g_clear_object (&task->picture);
  g_clear_error (&task->error);
  g_free (task);
}

static void
ask_for_frame (Dialog *dialog)
{
  if (! dialog->order || ! ink_sequence_frames (dialog->order->sequence)->len)
    return;

  const Task task = { g_rc_box_acquire (dialog->order), (int) gtk_range_get_value (GTK_RANGE (dialog->scrubber)),
                      ink_canvas_get_view (dialog->canvas) };

  gtk_label_set_text (GTK_LABEL (dialog->message), _ ("Drawing…"));
  ink_worker_submit (dialog->worker, g_memdup2 (&task, sizeof task), INK_USUAL_GRACE);
}

static void
take_order (gpointer data)
{
  Dialog            *dialog   = data;
  g_autoptr (GError) error    = NULL;
  InkSequence       *sequence = ink_order_sequence (GIMP_PROCEDURE_CONFIG (dialog->config), &error);
  const GArray      *frames   = sequence ? ink_sequence_frames (sequence) : NULL;

  dialog->pending = 0;
  gtk_label_set_text (GTK_LABEL (dialog->message), error ? error->message : "");
  if (gtk_entry_get_text_length (GTK_ENTRY (dialog->inputs)) == 0)
    gtk_label_set_text (GTK_LABEL (dialog->message),
                        _ ("Choose an input: any frame of a render, or a mesh or a volume to put on a turntable."));
  gtk_dialog_set_response_sensitive (GTK_DIALOG (dialog->window), GTK_RESPONSE_OK, sequence != NULL);
  if (! sequence)
    return;
  gtk_widget_set_sensitive (dialog->size, ink_sequence_is_turntable (sequence));
  if (frames->len)
    gtk_range_set_range (GTK_RANGE (dialog->scrubber), g_array_index (frames, int, 0),
                         g_array_index (frames, int, frames->len - 1) + 0.01);
  dialog->order  = g_rc_box_new (Order);
  *dialog->order = (Order) { sequence, g_cancellable_new () };
  ask_for_frame (dialog);
}

static void
on_order_changed (Dialog *dialog, const GParamSpec *property)
{
  if (property && (g_str_equal (property->name, "output") || g_str_equal (property->name, "overwrite")))
    return;
  drop_order (dialog);
  g_clear_handle_id (&dialog->pending, g_source_remove);
  dialog->pending = g_timeout_add_once (PAUSE, take_order, dialog);
}

static void
take_inputs (Dialog *dialog)
{
  g_auto (GStrv) inputs = g_regex_split_simple ("\\s*\\|\\s*", gtk_entry_get_text (GTK_ENTRY (dialog->inputs)), 0, 0);

  g_object_set (dialog->config, "inputs", inputs, NULL);
}

/* One frame stands for all that are numbered like it. */
static void
choose_input (Dialog *dialog)
{
  g_autofree char *path = ink_choose_file (dialog->window, _ ("Choose a Frame, a Mesh or a Volume"), NULL, NULL);
  int              first, last;

  if (! path)
    return;

  /* A few files with one digit are more likely versions than frames. */
  g_autofree char *pattern  = ink_numbering_guess (path);
  const gboolean   is_frame = ink_numbering_span (pattern, &first, &last) && last > first &&
                            (ink_numbering_is_pattern (pattern) || last > 9) && ! ink_dicom_is_file (path);
  g_autofree char *text = ink_file_spell (is_frame ? pattern : path);

  gtk_entry_set_text (GTK_ENTRY (dialog->inputs), text);
}

static void
choose_output (Dialog *dialog)
{
  g_autofree char *path = ink_choose_file (dialog->window, _ ("Write the Frames To"), NULL, "drawing-####.png");
  g_autofree char *text = path ? ink_file_spell (path) : NULL;

  if (text)
    g_object_set (dialog->config, "output", text, NULL);
}

static void
take_style (GtkComboBox *styles, Dialog *dialog)
{
  const InkStyle  *style  = ink_styles_find (gtk_combo_box_get_active_id (styles));
  const InkSchema *schema = style ? &style->schema : &ink_stack_schema;
  g_autofree char *preset = NULL;

  g_object_get (dialog->config, "preset", &preset, NULL);
  ink_list_presets (dialog->presets, schema, preset);
  g_object_set (dialog->config, "style", schema->name, NULL);
}

static void
add_styles (Dialog *dialog, GtkWidget *box, GtkSizeGroup *labels)
{
  GtkComboBoxText *styles  = GTK_COMBO_BOX_TEXT (gtk_combo_box_text_new ());
  g_autofree char *current = NULL;

  for (const InkStyle *const *style = ink_styles; *style; style++)
    gtk_combo_box_text_append (styles, (*style)->schema.name, _ ((*style)->title));
  gtk_combo_box_text_append (styles, INK_STACK, _ ("Stack of styles"));
  dialog->styles  = GTK_WIDGET (styles);
  dialog->presets = gtk_combo_box_text_new ();
  gtk_widget_set_tooltip_text (
      dialog->presets, _ ("Work out a look on one frame in the style’s own dialog, and save it as a preset there"));
  g_object_bind_property (dialog->presets, "active-id", dialog->config, "preset", G_BINDING_DEFAULT);
  g_signal_connect (styles, "changed", G_CALLBACK (take_style), dialog);
  g_object_get (dialog->config, "style", &current, NULL);
  if (! current || ! gtk_combo_box_set_active_id (GTK_COMBO_BOX (styles), current))
    gtk_combo_box_set_active (GTK_COMBO_BOX (styles), 0);
  ink_add_row (box, labels, _ ("_Style"), GTK_WIDGET (styles));
  ink_add_row (box, labels, _ ("_Preset"), dialog->presets);
}

static void
fill_column (Dialog *dialog, InkControls *controls)
{
  GtkWidget *box = ink_controls_section (controls, NULL), *output = gimp_prop_entry_new (dialog->config, "output", -1),
            *text                = gimp_prop_entry_new (dialog->config, "settings", -1);
  g_autoptr (InkSettings) own    = ink_settings_new (&ink_sequence_schema);
  g_auto (GStrv)          inputs = NULL;

  g_object_get (dialog->config, "inputs", &inputs, NULL);

  g_autofree char *joined = inputs ? g_strjoinv (" | ", inputs) : g_strdup ("");

  dialog->inputs = g_object_new (GTK_TYPE_ENTRY, "text", joined, "tooltip-text",
                                 _ ("#### stands for the frame’s number. Put | between loose passes"), NULL);
  g_signal_connect_swapped (dialog->inputs, "changed", G_CALLBACK (take_inputs), dialog);
  gtk_entry_set_placeholder_text (GTK_ENTRY (output), _ ("A new image"));
  g_object_set (text, "placeholder-text", "seed=2 line-width=3", "tooltip-text",
                _ ("Any settings of the style or the view, as name=value"), NULL);
  ink_add_button (ink_add_row (box, controls->labels, _ ("_Input"), dialog->inputs), GIMP_ICON_DOCUMENT_OPEN,
                  _ ("Choose"), _ ("Choose a frame, a mesh or a volume"), G_CALLBACK (choose_input), dialog);
  ink_add_button (ink_add_row (box, controls->labels, _ ("O_utput"), output), GIMP_ICON_DOCUMENT_SAVE, _ ("Choose"),
                  _ ("Choose numbered files, or a GIF or WebP file"), G_CALLBACK (choose_output), dialog);
  add_styles (dialog, box, controls->labels);
  dialog->size = ink_add_row (box, controls->labels, _ ("Frame si_ze"), ink_size_menu_new (dialog->config));
  ink_add_row (box, controls->labels, _ ("S_ettings"), text);
  ink_controls_add (controls, GIMP_PROCEDURE_CONFIG (dialog->config), own, NULL, INK_STAGE_OUTPUT);
}

/* These widgets set the config, but do not follow it. The style comes first, since it fills the list of presets. */
static InkHistory *
start_history (const Dialog *dialog)
{
  InkHistory *history = ink_history_new (GTK_WINDOW (dialog->window));

  ink_history_watch (history, dialog->styles, "active-id");
  ink_history_watch (history, dialog->presets, "active-id");
  ink_history_watch (history, dialog->inputs, "text");
  ink_history_watch (history, dialog->config, NULL);
  return history;
}

gboolean
ink_sequence_dialog_run (GimpProcedureConfig *config)
{
  gimp_ui_init ("inkpass");

  static const InkWorkerFuncs tasks    = { work, done, free_task };
  InkControls                *controls = ink_controls_new ();
  GtkWidget                  *content  = g_object_new (GTK_TYPE_BOX, "spacing", 12, "margin", 10, NULL),
            *left                      = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  Dialog dialog                        = { G_OBJECT (config) };

  dialog.window   = gimp_dialog_new (_ ("Inkpass Sequence"), "inkpass-sequence", NULL, 0, ink_help_show, "animation",
                                     _ ("_Cancel"), GTK_RESPONSE_CANCEL, _ ("_OK"), GTK_RESPONSE_OK, NULL);
  dialog.scrubber = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, 0, 1, 1);
  dialog.message  = ink_note_new ("", 80);
  dialog.canvas   = INK_CANVAS (ink_canvas_new (16, 9));

  dialog.worker = ink_worker_new (&tasks, ink_pixels_job ().threads, &dialog);
  gimp_window_set_transient (GTK_WINDOW (dialog.window));
  gtk_window_set_default_size (GTK_WINDOW (dialog.window), 1280, 660);
  gtk_widget_set_opacity (GTK_WIDGET (dialog.canvas), 0); /* Until there is a picture. */
  fill_column (&dialog, controls);
  gtk_widget_set_hexpand (controls->widget, FALSE);
  gtk_container_add (GTK_CONTAINER (left), GTK_WIDGET (dialog.canvas));
  ink_add_row (left, controls->labels, _ ("_Frame"), dialog.scrubber);
  gtk_container_add (GTK_CONTAINER (left), dialog.message);
  gtk_container_add (GTK_CONTAINER (content), left);
  gtk_container_add (GTK_CONTAINER (content), controls->widget);
  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (dialog.window))), content);
  gtk_widget_show_all (content);
  gtk_widget_grab_focus (dialog.inputs);
  g_signal_connect_swapped (config, "notify", G_CALLBACK (on_order_changed), &dialog);
  g_signal_connect_swapped (dialog.scrubber, "value-changed", G_CALLBACK (ask_for_frame), &dialog);
  g_signal_connect_swapped (dialog.canvas, "view-changed", G_CALLBACK (ask_for_frame), &dialog);
  on_order_changed (&dialog, NULL);

  InkHistory    *history  = start_history (&dialog);
  const gboolean accepted = gimp_dialog_run (GIMP_DIALOG (dialog.window)) == GTK_RESPONSE_OK;

  ink_history_free (history);
  gtk_window_set_focus (GTK_WINDOW (dialog.window), NULL);
  g_signal_handlers_disconnect_by_data (config, &dialog);
  g_clear_handle_id (&dialog.pending, g_source_remove);
  gtk_widget_hide (dialog.window);
  drop_order (&dialog);
  ink_worker_drain (dialog.worker);
  ink_worker_free (dialog.worker);
  gtk_widget_destroy (dialog.window);
  ink_controls_free (controls);
  gdk_display_flush (gdk_display_get_default ());
  return accepted;
}
