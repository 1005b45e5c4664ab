#include "dialog/ink-preview.h"

#include "dialog/ink-orbiting.h"
#include "dialog/ink-pictures.h"
#include "dialog/ink-widgets.h"
#include "dialog/ink-worker.h"
#include "image/ink-pixels.h"

struct _InkPreview
{
  GtkWidget             *widget, *zoom_label, *spinner, *notice, *message;
  InkCanvas             *canvas;
  const InkRun          *run;
  InkWorker             *worker;
  InkRasterCache        *cache;
  GdkPixbuf             *before; /* The picture of the source in this view, or NULL. */
  InkView                view;
  InkSource             *source; /* NULL while there is nothing to draw. */
  InkSettings           *settings;
  const InkPreviewFuncs *funcs;
  gpointer               data;
  InkVec                 click; /* Where an object is still to be looked up, or zero. */
};

typedef struct
{
  InkPipeline    *pipeline;
  InkRasterCache *cache;
  InkSource      *source;
  InkSettings    *settings;
  InkView         view;
  InkVec          click;
  guint           id;
  GdkPixbuf      *before, *after;
  GError         *error;
} Task;

static void
work (gpointer data, const InkJob *job)
{
  Task                  *task = data;
  g_autoptr (InkDrawing) drawing =
      ink_pipeline_draw (task->pipeline, task->source, task->settings, 0, job, &task->error);

  task->after  = drawing ? ink_picture_of_cache (task->cache, drawing, task->view, job) : NULL;
  task->before = task->before ? task->before : ink_picture_of_render (task->source, task->view, job);

  InkFeatures *features = task->source->model ? NULL : ink_pipeline_features (task->pipeline);

  if (features && task->click.x > 0)
    task->id = (guint) *ink_plane_under (ink_features_objects (features, job),
                                         ink_vec_scale (task->click, 1 / ink_features_scene (features)->zoom));
}

static void
show_outcome (InkPreview *preview, const GError *error)
{
  if (error)
    gtk_label_set_text (GTK_LABEL (preview->message), error->message);
  gtk_widget_set_visible (preview->notice, error != NULL);
  preview->funcs->drawn (preview->data, error);
}

static void
done (gpointer data, gpointer user_data)
{
  Task       *task    = data;
  InkPreview *preview = user_data;

  g_object_set (preview->spinner, "active", ink_worker_is_busy (preview->worker), NULL);
  if (! preview->source)
    return;
  ink_canvas_set_pictures (preview->canvas, task->view, task->before, task->after);
  if (task->source == preview->source)
    {
      g_set_object (&preview->before, task->before);
      preview->view = task->view;
    }
  show_outcome (preview, task->error);
  if (task->click.x > 0 && ink_vec_distance (task->click, preview->click) == 0)
    {
      preview->click = (InkVec) { 0 };
      if (task->id)
        preview->funcs->picked (preview->data, task->id);
    }
}

static void
free_task (gpointer data)
{
  Task *task = data;

  ink_source_unref (task->source);
  ink_settings_free (task->settings);
  g_clear_object (&task->before);
  g_clear_object (&task->after);
  g_clear_error (&task->error);
  g_free (task);
}

static void
redraw (InkPreview *preview)
{
  const InkView    view = ink_canvas_get_view (preview->canvas);
  g_autofree char *zoom = g_strdup_printf (_ ("%d%%"), (int) lroundf (100 * view.zoom));

  gtk_label_set_text (GTK_LABEL (preview->zoom_label), zoom);
  if (! preview->source || MIN (view.rect.width, view.rect.height) < 1 || MAX (view.rect.width, view.rect.height) < 2)
    return;

  Task *task = g_new (Task, 1);

  *task = (Task) { preview->run->pipeline,
                   preview->cache,
                   ink_source_ref (preview->source),
                   ink_settings_copy (preview->settings),
                   view,
                   preview->click };
  if (preview->before && ink_view_equal (view, preview->view))
    task->before = g_object_ref (preview->before);
  ink_worker_submit (preview->worker, task);
  gtk_spinner_start (GTK_SPINNER (preview->spinner));
}

/* The scene is the worker's, so it is asked there. */
static void
pick (InkPreview *preview, int x, int y)
{
  if (! preview->funcs->wants_object (preview->data))
    return;
  preview->click = (InkVec) { x + 0.5f, y + 0.5f };
  redraw (preview);
}

static void
zoom_in (InkCanvas *canvas)
{
  ink_canvas_set_zoom (canvas, ink_canvas_get_view (canvas).zoom * G_SQRT2);
}

static void
zoom_out (InkCanvas *canvas)
{
  ink_canvas_set_zoom (canvas, ink_canvas_get_view (canvas).zoom / G_SQRT2);
}

static void
zoom_to_fit (InkCanvas *canvas)
{
  ink_canvas_set_zoom (canvas, 0);
}

static void
zoom_to_pixels (InkCanvas *canvas)
{
  ink_canvas_set_zoom (canvas, 1);
}

static void
change_show (GtkToggleButton *button, InkCanvas *canvas)
{
  if (gtk_toggle_button_get_active (button))
    ink_canvas_set_show (canvas, GPOINTER_TO_INT (g_object_get_data (G_OBJECT (button), "show")));
}

static GtkWidget *
make_show_buttons (InkCanvas *canvas)
{
  const char *const labels[]   = { _ ("_After"), _ ("Sp_lit"), _ ("_Before") };
  const char *const tooltips[] = { _ ("Show the drawing"),
                                   _ ("Show the render beside the drawing; drag the divider to move it"),
                                   _ ("Show the render") };
  GtkWidget        *row = ink_button_row_new (), *button = NULL;

  for (gsize show = 0; show < G_N_ELEMENTS (labels); show++)
    {
      button = gtk_radio_button_new_with_mnemonic_from_widget (GTK_RADIO_BUTTON (button), labels[show]);
      g_object_set (button, "draw-indicator", FALSE, "tooltip-text", tooltips[show], NULL);
      g_object_set_data (G_OBJECT (button), "show", GINT_TO_POINTER (show));
      g_signal_connect (button, "toggled", G_CALLBACK (change_show), canvas);
      gtk_container_add (GTK_CONTAINER (row), button);
    }
  return row;
}

static GtkWidget *
make_toolbar (InkPreview *preview)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8), *zooms = ink_button_row_new ();

  ink_add_button (zooms, GIMP_ICON_ZOOM_OUT, _ ("Zoom out"), _ ("Zoom out"), G_CALLBACK (zoom_out), preview->canvas);
  ink_add_button (zooms, GIMP_ICON_ZOOM_IN, _ ("Zoom in"), _ ("Zoom in. The mouse wheel zooms too, and dragging pans"),
                  G_CALLBACK (zoom_in), preview->canvas);
  ink_add_button (zooms, NULL, _ ("Fi_t"), _ ("Show the whole picture"), G_CALLBACK (zoom_to_fit), preview->canvas);
  ink_add_button (zooms, NULL, _ ("_1:1"), _ ("Show exactly the final pixels"), G_CALLBACK (zoom_to_pixels),
                  preview->canvas);
  preview->zoom_label = gtk_label_new (NULL);
  preview->spinner    = gtk_spinner_new ();
  gtk_label_set_width_chars (GTK_LABEL (preview->zoom_label), 5);
  gtk_container_add (GTK_CONTAINER (bar), zooms);
  gtk_container_add (GTK_CONTAINER (bar), preview->zoom_label);
  gtk_container_add (GTK_CONTAINER (bar), preview->spinner);
  gtk_box_pack_end (GTK_BOX (bar),
                    preview->run->model ? gtk_label_new (_ ("Drag to orbit, with Shift to move. The wheel zooms."))
                                        : make_show_buttons (preview->canvas),
                    FALSE, FALSE, 0);
  return bar;
}

static GtkWidget *
make_notice (InkPreview *preview)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  preview->notice =
      g_object_new (GTK_TYPE_FRAME, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "no-show-all", TRUE, NULL);
  preview->message = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "max-width-chars", 56, "xalign", 0.0, NULL);
  gtk_style_context_add_class (gtk_widget_get_style_context (preview->notice), GTK_STYLE_CLASS_BACKGROUND);
  gtk_container_set_border_width (GTK_CONTAINER (box), 16);
  gtk_container_add (GTK_CONTAINER (box), gtk_image_new_from_icon_name (GIMP_ICON_DIALOG_WARNING, GTK_ICON_SIZE_DND));
  gtk_container_add (GTK_CONTAINER (box), preview->message);
  gtk_container_add (GTK_CONTAINER (preview->notice), box);
  gtk_widget_show_all (box);
  return preview->notice;
}

InkPreview *
ink_preview_new (const InkRun *run, const InkPreviewFuncs *funcs, gpointer data)
{
  static const InkWorkerFuncs tasks   = { work, done, free_task };
  InkPreview                 *preview = g_new (InkPreview, 1);
  GtkWidget                  *overlay = gtk_overlay_new ();

  *preview =
      (InkPreview) { gtk_box_new (GTK_ORIENTATION_VERTICAL, 6),
                     .canvas = INK_CANVAS (run->model ? ink_canvas_new (1, 1)
                                                      : ink_canvas_new (gimp_image_get_width (run->passes->image),
                                                                        gimp_image_get_height (run->passes->image))),
                     .run = run, .funcs = funcs, .data = data };
  if (run->model)
    ink_orbiting_attach (preview->canvas, G_OBJECT (run->config));
  preview->cache  = ink_raster_cache_new ();
  preview->worker = ink_worker_new (&tasks, ink_pixels_job ().threads, preview);
  gtk_container_add (GTK_CONTAINER (overlay), GTK_WIDGET (preview->canvas));
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), make_notice (preview));
  gtk_container_add (GTK_CONTAINER (preview->widget), overlay);
  gtk_container_add (GTK_CONTAINER (preview->widget), make_toolbar (preview));
  g_signal_connect_swapped (preview->canvas, "view-changed", G_CALLBACK (redraw), preview);
  g_signal_connect_swapped (preview->canvas, "picked", G_CALLBACK (pick), preview);
  return preview;
}

void
ink_preview_free (InkPreview *preview)
{
  g_signal_handlers_disconnect_by_data (preview->canvas, preview);
  ink_worker_free (preview->worker);
  ink_raster_cache_free (preview->cache);
  g_clear_object (&preview->before);
  ink_source_unref (preview->source);
  ink_settings_free (preview->settings);
  g_free (preview);
}

GtkWidget *
ink_preview_widget (const InkPreview *preview)
{
  return preview->widget;
}

void
ink_preview_update (InkPreview *preview, const InkSource *source, const InkSettings *settings)
{
  if (source != preview->source)
    g_clear_object (&preview->before);
  ink_source_unref (preview->source);
  ink_settings_free (preview->settings);
  preview->source   = ink_source_ref (source);
  preview->settings = ink_settings_copy (settings);

  const InkRect size = ink_style_frame (preview->run->style, source, settings->values);

  ink_canvas_set_size (preview->canvas, size.width, size.height);
  redraw (preview);
}

void
ink_preview_fail (InkPreview *preview, const GError *error)
{
  g_clear_pointer (&preview->source, ink_source_unref);
  show_outcome (preview, error);
}
