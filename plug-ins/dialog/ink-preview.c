#include "dialog/ink-preview.h"

#include "dialog/ink-pictures.h"
#include "dialog/ink-widgets.h"
#include "dialog/ink-worker.h"
#include "image/ink-pixels.h"

/* In milliseconds: how long the preview works before it says so. */
#define PATIENCE 200

/* The same: how long the first picture of an order may take although there is a newer order. */
#define FIRST_GRACE 2000

struct _InkPreview
{
  GtkWidget      *widget, *zoom_label, *busy, *spinner, *notice, *message;
  InkCanvas      *canvas;
  InkWorker      *worker;
  InkRasterCache *cache;
  InkDrafter     *drafter;
  GdkPixbuf      *before; /* The picture of the source in this view, or NULL. */
  InkView         view;
  InkOrder       *order; /* NULL while there is nothing to draw. */
  InkDrawnFunc    drawn;
  gpointer        data;
  guint           waiting;
};

typedef struct
{
  InkOrder       *order;
  InkRasterCache *cache;
  InkView         view;
  InkDrafter     *drafter; /* If a draft will do. */
  gboolean        is_draft;
  GdkPixbuf      *before, *after;
  GError         *error;
} Task;

InkOrder *
ink_order_new (gconstpointer order, gsize size)
{
  return memcpy (g_rc_box_alloc (size), order, size);
}

static void
clear_order (gpointer data)
{
  InkOrder *order = data;

  order->clear (order);
  ink_source_unref (order->source);
  ink_drawing_unref (order->drawing);
  ink_object_map_unref (order->objects);
}

static void
release_order (InkOrder *order)
{
  g_rc_box_release_full (order, clear_order);
}

static void
work (gpointer data, const InkJob *job)
{
  Task                  *task  = data;
  InkOrder              *order = task->order;
  g_autoptr (InkDrawing) draft = task->drafter && ! order->drawing ? order->draft (order, task->drafter, job) : NULL;

  task->is_draft = draft != NULL;
  if (! draft && ! order->drawing)
    order->drawing = order->draw (order, job, &task->error);
  if (draft || order->drawing)
    task->after = ink_picture_of_cache (task->cache, draft ? draft : order->drawing, task->view, order->gray, job);
  if (! task->before && order->source)
    task->before = ink_picture_of_render (order->source, task->view, job);
}

static void
show_outcome (InkPreview *preview, const InkOrder *order, const GError *error)
{
  if (error)
    gtk_label_set_text (GTK_LABEL (preview->message), error->message);
  gtk_widget_set_visible (preview->notice, error != NULL);
  preview->drawn (preview->data, order, error);
}

static void
show_busy (gpointer data)
{
  InkPreview    *preview = data;
  const gboolean busy    = ink_worker_is_busy (preview->worker);

  preview->waiting = 0;
  gtk_widget_set_visible (preview->busy, busy);
  g_object_set (preview->spinner, "active", busy, NULL);
}

static void submit (InkPreview *preview, gboolean first);

static void
done (gpointer data, gpointer user_data)
{
  Task       *task    = data;
  InkPreview *preview = user_data;

  if (preview->order)
    {
      ink_canvas_set_pictures (preview->canvas, task->view, task->before, task->after);
      if (task->order->source == preview->order->source)
        {
          g_set_object (&preview->before, task->before);
          preview->view = task->view;
        }
      g_debug ("shown %s", task->is_draft ? "draft" : "drawing");
      if (! task->is_draft)
        show_outcome (preview, task->order, task->error);
      else if (! ink_worker_is_busy (preview->worker))
        submit (preview, FALSE);
    }
  if (ink_worker_is_busy (preview->worker))
    return;
  g_clear_handle_id (&preview->waiting, g_source_remove);
  show_busy (preview);
}

static void
free_task (gpointer data)
{
  Task *task = data;

  release_order (task->order);
  g_clear_object (&task->before);
  g_clear_object (&task->after);
  g_clear_error (&task->error);
  g_free (task);
}

/* The @first task of an order may make a draft, and is seen through. The one that follows a draft gives way at once. */
static void
submit (InkPreview *preview, gboolean first)
{
  const InkView    view = ink_canvas_get_view (preview->canvas);
  g_autofree char *zoom = g_strdup_printf (_ ("%d%%"), (int) lroundf (100 * view.zoom));

  gtk_label_set_text (GTK_LABEL (preview->zoom_label), zoom);
  if (! preview->order || MIN (view.rect.width, view.rect.height) < 1 || MAX (view.rect.width, view.rect.height) < 2)
    return;

  Task *task = g_new (Task, 1);

  *task = (Task) { g_rc_box_acquire (preview->order), preview->cache, view,
                   first && preview->order->draft ? preview->drafter : NULL };
  if (preview->before && ink_view_equal (view, preview->view))
    task->before = g_object_ref (preview->before);
  ink_worker_submit (preview->worker, task, task->drafter ? FIRST_GRACE : preview->order->draft ? 0 : INK_USUAL_GRACE);
  if (! preview->waiting)
    preview->waiting = g_timeout_add_once (PATIENCE, show_busy, preview);
}

static void
redraw (InkPreview *preview)
{
  submit (preview, TRUE);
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
make_toolbar (InkPreview *preview, InkPreviewKind kind)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8), *zooms = ink_button_row_new ();

  ink_add_button (zooms, GIMP_ICON_ZOOM_OUT, _ ("Zoom out"), _ ("Zoom out"), G_CALLBACK (zoom_out), preview->canvas);
  ink_add_button (zooms, GIMP_ICON_ZOOM_IN, _ ("Zoom in"), _ ("Zoom in. The mouse wheel zooms too, and dragging pans"),
                  G_CALLBACK (zoom_in), preview->canvas);
  ink_add_button (zooms, NULL, _ ("Fi_t"), _ ("Show the whole picture"), G_CALLBACK (zoom_to_fit), preview->canvas);
  ink_add_button (zooms, NULL, _ ("_1:1"), _ ("Show exactly the final pixels"), G_CALLBACK (zoom_to_pixels),
                  preview->canvas);
  preview->zoom_label = gtk_label_new (NULL);

  gtk_label_set_width_chars (GTK_LABEL (preview->zoom_label), 5);
  gtk_container_add (GTK_CONTAINER (bar), zooms);
  gtk_container_add (GTK_CONTAINER (bar), preview->zoom_label);
  if (kind != INK_PREVIEW_PLAIN)
    gtk_box_pack_end (GTK_BOX (bar),
                      kind == INK_PREVIEW_ORBITS
                          ? gtk_label_new (_ ("Drag to orbit, with Shift to move. The wheel zooms."))
                          : make_show_buttons (preview->canvas),
                      FALSE, FALSE, 0);
  return bar;
}

static GtkWidget *
make_busy_sign (InkPreview *preview)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 8, "margin", 6, NULL);

  preview->busy    = g_object_new (GTK_TYPE_FRAME, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_START, "margin", 8,
                                   "no-show-all", TRUE, "child", box, NULL);
  preview->spinner = gtk_spinner_new ();
  gtk_style_context_add_class (gtk_widget_get_style_context (preview->busy), GTK_STYLE_CLASS_BACKGROUND);
  gtk_container_add (GTK_CONTAINER (box), preview->spinner);
  gtk_container_add (GTK_CONTAINER (box), gtk_label_new (_ ("Drawing…")));
  gtk_widget_show_all (box);
  return preview->busy;
}

static GtkWidget *
make_notice (InkPreview *preview)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  preview->notice =
      g_object_new (GTK_TYPE_FRAME, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "no-show-all", TRUE, NULL);
  preview->message = ink_note_new ("", 56);
  gtk_style_context_add_class (gtk_widget_get_style_context (preview->notice), GTK_STYLE_CLASS_BACKGROUND);
  gtk_container_set_border_width (GTK_CONTAINER (box), 16);
  gtk_container_add (GTK_CONTAINER (box), gtk_image_new_from_icon_name (GIMP_ICON_DIALOG_WARNING, GTK_ICON_SIZE_DND));
  gtk_container_add (GTK_CONTAINER (box), preview->message);
  gtk_container_add (GTK_CONTAINER (preview->notice), box);
  gtk_widget_show_all (box);
  return preview->notice;
}

InkPreview *
ink_preview_new (InkPreviewKind kind, InkDrawnFunc drawn, gpointer data)
{
  static const InkWorkerFuncs tasks   = { work, done, free_task };
  InkPreview                 *preview = g_new (InkPreview, 1);
  GtkWidget                  *overlay = gtk_overlay_new ();

  *preview        = (InkPreview) { gtk_box_new (GTK_ORIENTATION_VERTICAL, 6),
                                   .canvas  = INK_CANVAS (ink_canvas_new (1, 1)),
                                   .cache   = ink_raster_cache_new (),
                                   .drafter = ink_drafter_new (),
                                   .drawn   = drawn,
                                   .data    = data };
  preview->worker = ink_worker_new (&tasks, ink_pixels_job ().threads, preview);
  gtk_container_add (GTK_CONTAINER (overlay), GTK_WIDGET (preview->canvas));
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), make_notice (preview));
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), make_busy_sign (preview));
  gtk_overlay_set_overlay_pass_through (GTK_OVERLAY (overlay), preview->busy, TRUE);
  gtk_container_add (GTK_CONTAINER (preview->widget), overlay);
  gtk_container_add (GTK_CONTAINER (preview->widget), make_toolbar (preview, kind));
  g_signal_connect_swapped (preview->canvas, "view-changed", G_CALLBACK (redraw), preview);
  return preview;
}

void
ink_preview_free (InkPreview *preview)
{
  g_signal_handlers_disconnect_by_data (preview->canvas, preview);
  g_clear_handle_id (&preview->waiting, g_source_remove);
  ink_worker_free (preview->worker);
  ink_raster_cache_free (preview->cache);
  ink_drafter_free (preview->drafter);
  g_clear_object (&preview->before);
  g_clear_pointer (&preview->order, release_order);
  g_free (preview);
}

GtkWidget *
ink_preview_widget (const InkPreview *preview)
{
  return preview->widget;
}

InkCanvas *
ink_preview_canvas (const InkPreview *preview)
{
  return preview->canvas;
}

void
ink_preview_show (InkPreview *preview, InkOrder *order)
{
  if (! preview->order || order->source != preview->order->source)
    g_clear_object (&preview->before);
  g_clear_pointer (&preview->order, release_order);
  preview->order = order;
  ink_canvas_set_size (preview->canvas, order->size.width, order->size.height);
  redraw (preview);
}

void
ink_preview_fail (InkPreview *preview, const GError *error)
{
  g_clear_pointer (&preview->order, release_order);
  show_outcome (preview, NULL, error);
}
