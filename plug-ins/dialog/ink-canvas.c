#include "dialog/ink-canvas.h"

#define MOST_ZOOM 8
#define ZOOM_STEP 1.25
#define GRIP 8
#define CLEAR_GRAY 0.8
#define HIGHLIGHT 1, 0, 0.65, 0.45

/* A drag of fewer pixels is a click. */
#define CLICK 4

struct _InkCanvas
{
  GtkDrawingArea parent;
  int            width, height;
  double         zoom;   /* Or 0, to fit. */
  InkVec         center; /* The point of the picture that is in the middle. */

  InkView          shown;
  cairo_surface_t *before, *after;
  cairo_surface_t *highlight;
  float            highlight_zoom;
  InkShow          show;
  double           split; /* 0..1 across the widget. */

  GtkGesture *drag;
  InkVec      drag_center;
  gboolean    dragging_split, draws_boxes;
  InkRect     box; /* That is being dragged, in the picture's pixels; or empty. */
  InkVec      dragged;
  void (*steer) (const InkSteer *steer, gpointer data);
  gpointer steer_data;
};

G_DEFINE_FINAL_TYPE (InkCanvas, ink_canvas, GTK_TYPE_DRAWING_AREA)

/* In the screen's own pixels, of which a HiDPI screen has several to each of GTK's. */
static InkVec
screen_size (InkCanvas *canvas)
{
  GtkWidget *widget = GTK_WIDGET (canvas);

  return ink_vec_scale ((InkVec) { gtk_widget_get_allocated_width (widget), gtk_widget_get_allocated_height (widget) },
                        gtk_widget_get_scale_factor (widget));
}

static double
fitting_zoom (InkCanvas *canvas)
{
  return MIN (MOST_ZOOM, MIN (screen_size (canvas).x / canvas->width, screen_size (canvas).y / canvas->height));
}

static double
current_zoom (InkCanvas *canvas)
{
  return canvas->zoom > 0 ? canvas->zoom : fitting_zoom (canvas);
}

/* The widget, in pixels of the zoomed picture. */
static InkRect
window_of (InkCanvas *canvas)
{
  const InkVec size = screen_size (canvas);
  const double zoom = current_zoom (canvas);

  return (InkRect) { lround (canvas->center.x * zoom - size.x / 2), lround (canvas->center.y * zoom - size.y / 2),
                     size.x, size.y };
}

static InkVec
picture_point (InkCanvas *canvas, double x, double y)
{
  const InkRect window = window_of (canvas);
  const int     factor = gtk_widget_get_scale_factor (GTK_WIDGET (canvas));

  return ink_vec_scale ((InkVec) { window.x + x * factor, window.y + y * factor }, 1 / current_zoom (canvas));
}

InkView
ink_canvas_get_view (InkCanvas *canvas)
{
  const double zoom = current_zoom (canvas);

  return (InkView) { zoom, ink_rect_intersect (window_of (canvas), (InkRect) { 0, 0, lround (canvas->width * zoom),
                                                                               lround (canvas->height * zoom) }) };
}

static void
look_at (InkCanvas *canvas, InkVec center)
{
  const InkVec half  = ink_vec_scale (screen_size (canvas), 0.5 / current_zoom (canvas));
  const InkVec reach = { ink_min (half.x, canvas->width / 2.0f), ink_min (half.y, canvas->height / 2.0f) };

  canvas->center = (InkVec) { ink_clamp (center.x, reach.x, canvas->width - reach.x),
                              ink_clamp (center.y, reach.y, canvas->height - reach.y) };
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
  g_signal_emit_by_name (canvas, "view-changed");
}

/* Keeps the picture's point @fixed where it is. */
static void
zoom_about (InkCanvas *canvas, double zoom, InkVec fixed)
{
  const double before = current_zoom (canvas);

  canvas->zoom = zoom > MIN (fitting_zoom (canvas), 1) - 1e-6 ? MIN (zoom, MOST_ZOOM) : 0;
  look_at (canvas, ink_vec_mix (fixed, canvas->center, before / current_zoom (canvas)));
}

void
ink_canvas_set_zoom (InkCanvas *canvas, double zoom)
{
  zoom_about (canvas, zoom, canvas->center);
}

static void
paint (InkCanvas *canvas, cairo_t *cr, cairo_surface_t *picture)
{
  const InkRect window  = window_of (canvas);
  const double  stretch = (float) current_zoom (canvas) / canvas->shown.zoom;

  if (! picture)
    return;
  cairo_save (cr);
  cairo_translate (cr, -window.x, -window.y);
  cairo_scale (cr, stretch, stretch);
  cairo_set_source_surface (cr, picture, canvas->shown.rect.x, canvas->shown.rect.y);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_BILINEAR);
  cairo_paint (cr);
  cairo_restore (cr);
}

static gboolean
draw (GtkWidget *widget, cairo_t *cr)
{
  InkCanvas    *canvas = INK_CANVAS (widget);
  const InkRect window = window_of (canvas), picture = ink_canvas_get_view (canvas).rect;
  const int     factor = gtk_widget_get_scale_factor (widget);
  const double  divide =
      round (window.width * (canvas->show == INK_SHOW_SPLIT ? canvas->split : canvas->show == INK_SHOW_BEFORE));

  cairo_scale (cr, 1.0 / factor, 1.0 / factor);
  cairo_rectangle (cr, picture.x - window.x, picture.y - window.y, picture.width, picture.height);
  cairo_clip (cr);
  cairo_set_source_rgb (cr, CLEAR_GRAY, CLEAR_GRAY, CLEAR_GRAY);
  cairo_paint (cr);
  paint (canvas, cr, canvas->before);
  cairo_save (cr);
  cairo_rectangle (cr, divide, 0, window.width, window.height);
  cairo_clip (cr);
  if (canvas->after)
    cairo_paint (cr);
  paint (canvas, cr, canvas->after);
  cairo_restore (cr);
  if (canvas->highlight)
    {
      cairo_save (cr);
      cairo_translate (cr, -window.x, -window.y);
      cairo_scale (cr, current_zoom (canvas) * canvas->highlight_zoom, current_zoom (canvas) * canvas->highlight_zoom);
      cairo_set_source_rgba (cr, HIGHLIGHT);
      cairo_mask_surface (cr, canvas->highlight, 0, 0);
      cairo_restore (cr);
    }

  cairo_set_source_rgba (cr, HIGHLIGHT);
  cairo_rectangle (cr, canvas->box.x * current_zoom (canvas) - window.x,
                   canvas->box.y * current_zoom (canvas) - window.y, canvas->box.width * current_zoom (canvas),
                   canvas->box.height * current_zoom (canvas));
  cairo_fill (cr);

  for (int pass = 0; canvas->show == INK_SHOW_SPLIT && pass < 2; pass++)
    {
      cairo_set_source_rgb (cr, pass, pass, pass);
      cairo_rectangle (cr, divide - (2 - pass) * factor, 0, 2 * (2 - pass) * factor, window.height);
      cairo_new_sub_path (cr);
      cairo_arc (cr, divide, window.height / 2.0, (GRIP - pass) * factor, 0, 2 * G_PI);
      cairo_fill (cr);
    }
  return TRUE;
}

static void
size_allocate (GtkWidget *widget, GtkAllocation *allocation)
{
  const InkRect before = window_of (INK_CANVAS (widget));

  GTK_WIDGET_CLASS (ink_canvas_parent_class)->size_allocate (widget, allocation);
  if (before.width != window_of (INK_CANVAS (widget)).width || before.height != window_of (INK_CANVAS (widget)).height)
    look_at (INK_CANVAS (widget), INK_CANVAS (widget)->center);
}

static gboolean
steered (InkCanvas *canvas, InkSteer steer)
{
  if (canvas->steer && canvas->zoom == 0)
    canvas->steer (&steer, canvas->steer_data);
  return canvas->steer && canvas->zoom == 0;
}

static gboolean
scroll (GtkWidget *widget, GdkEventScroll *event)
{
  InkCanvas   *canvas = INK_CANVAS (widget);
  const double steps  = event->direction == GDK_SCROLL_SMOOTH
                            ? -event->delta_y
                            : (event->direction == GDK_SCROLL_UP) - (event->direction == GDK_SCROLL_DOWN);

  if (! steered (canvas, event->state & GDK_CONTROL_MASK ? (InkSteer) { .walk = steps } : (InkSteer) { .zoom = steps }))
    zoom_about (canvas, current_zoom (canvas) * pow (ZOOM_STEP, steps), picture_point (canvas, event->x, event->y));
  return TRUE;
}

static gboolean
key_press (GtkWidget *widget, GdkEventKey *event)
{
  InkCanvas   *canvas = INK_CANVAS (widget);
  const guint  key    = event->keyval;
  const InkVec way    = { (key == GDK_KEY_Right) - (key == GDK_KEY_Left), (key == GDK_KEY_Down) - (key == GDK_KEY_Up) };
  const int    steps  = (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add) -
                    (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract);

  if ((steps || way.x != 0 || way.y != 0) &&
      steered (canvas, (InkSteer) { ink_vec_scale (way, 1 / 60.0f), .zoom = steps }))
    return TRUE;
  if (steps)
    ink_canvas_set_zoom (canvas, current_zoom (canvas) * pow (ZOOM_STEP, steps));
  else if (way.x != 0 || way.y != 0)
    look_at (canvas, ink_vec_step (canvas->center, way, 60 / current_zoom (canvas)));
  else
    return GTK_WIDGET_CLASS (ink_canvas_parent_class)->key_press_event (widget, event);
  return TRUE;
}

static void
drag_begin (InkCanvas *canvas, double x)
{
  gtk_widget_grab_focus (GTK_WIDGET (canvas));
  canvas->drag_center    = canvas->center;
  canvas->dragged        = (InkVec) { 0 };
  canvas->dragging_split = canvas->show == INK_SHOW_SPLIT &&
                           fabs (x - canvas->split * gtk_widget_get_allocated_width (GTK_WIDGET (canvas))) < 2 * GRIP;
}

static gboolean
steered_by_drag (InkCanvas *canvas, InkVec offset)
{
  const InkVec    step  = ink_vec_scale (ink_vec_sub (offset, canvas->dragged),
                                         gtk_widget_get_scale_factor (GTK_WIDGET (canvas)) / current_zoom (canvas));
  GdkModifierType state = 0;

  canvas->dragged = offset;
  gtk_get_current_event_state (&state);
  if (state & (GDK_SHIFT_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK))
    return steered (canvas, (InkSteer) { .shift = { step.x / canvas->width, step.y / canvas->height } });
  return steered (canvas, (InkSteer) { ink_vec_scale (step, 1.0f / MAX (canvas->width, canvas->height)) });
}

static void
drag_update (InkCanvas *canvas, double dx, double dy)
{
  GtkWidget *widget = GTK_WIDGET (canvas);
  double     x, y;

  gtk_gesture_drag_get_start_point (GTK_GESTURE_DRAG (canvas->drag), &x, &y);
  if (canvas->dragging_split)
    canvas->split = CLAMP ((x + dx) / gtk_widget_get_allocated_width (widget), 0.02, 0.98);
  else if (canvas->draws_boxes &&
           gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (canvas->drag)) == GDK_BUTTON_PRIMARY)
    {
      const InkVec from = picture_point (canvas, x + MIN (dx, 0), y + MIN (dy, 0)),
                   to   = picture_point (canvas, x + MAX (dx, 0), y + MAX (dy, 0));

      canvas->box = (InkRect) { from.x, from.y, to.x - from.x, to.y - from.y };
    }
  else if (! steered_by_drag (canvas, (InkVec) { dx, dy }))
    look_at (canvas, ink_vec_step (canvas->drag_center, (InkVec) { dx, dy },
                                   -gtk_widget_get_scale_factor (widget) / current_zoom (canvas)));
  gtk_widget_queue_draw (widget);
}

static void
tell_of_point (InkCanvas *canvas, const char *signal, double x, double y)
{
  const InkVec   at = picture_point (canvas, x, y);
  const gboolean inside =
      ink_rect_holds ((InkRect) { 0, 0, canvas->width, canvas->height }, ink_floor (at.x), ink_floor (at.y));

  g_signal_emit_by_name (canvas, signal, inside ? (int) at.x : -1, inside ? (int) at.y : -1);
}

static void
drag_end (InkCanvas *canvas, double dx, double dy)
{
  double x, y;

  gtk_gesture_drag_get_start_point (GTK_GESTURE_DRAG (canvas->drag), &x, &y);

  if (fabs (dx) + fabs (dy) < CLICK)
    tell_of_point (canvas, "picked", x, y);
  else if (canvas->box.width > 0)
    g_signal_emit_by_name (canvas, "boxed", &canvas->box);
  canvas->box = (InkRect) { 0 };
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
}

static gboolean
motion (GtkWidget *widget, GdkEventMotion *event)
{
  tell_of_point (INK_CANVAS (widget), "pointed", event->x, event->y);
  return GTK_WIDGET_CLASS (ink_canvas_parent_class)->motion_notify_event (widget, event);
}

static gboolean
leave (GtkWidget *widget, G_GNUC_UNUSED GdkEventCrossing *event)
{
  g_signal_emit_by_name (widget, "pointed", -1, -1);
  return GDK_EVENT_PROPAGATE;
}

static void
finalize (GObject *object)
{
  InkCanvas *canvas = INK_CANVAS (object);

  cairo_surface_destroy (canvas->before);
  cairo_surface_destroy (canvas->after);
  cairo_surface_destroy (canvas->highlight);
  g_object_unref (canvas->drag);
  G_OBJECT_CLASS (ink_canvas_parent_class)->finalize (object);
}

static void
ink_canvas_class_init (InkCanvasClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize              = finalize;
  GTK_WIDGET_CLASS (klass)->draw                = draw;
  GTK_WIDGET_CLASS (klass)->size_allocate       = size_allocate;
  GTK_WIDGET_CLASS (klass)->scroll_event        = scroll;
  GTK_WIDGET_CLASS (klass)->key_press_event     = key_press;
  GTK_WIDGET_CLASS (klass)->motion_notify_event = motion;
  GTK_WIDGET_CLASS (klass)->leave_notify_event  = leave;
  g_signal_new ("pointed", ink_canvas_get_type (), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_INT,
                G_TYPE_INT);
  g_signal_new ("boxed", ink_canvas_get_type (), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
  g_signal_new ("view-changed", ink_canvas_get_type (), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("picked", ink_canvas_get_type (), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_INT,
                G_TYPE_INT);
}

static void
ink_canvas_init (InkCanvas *canvas)
{
  GtkWidget *widget = GTK_WIDGET (canvas);

  canvas->split = 0.5;
  canvas->drag  = gtk_gesture_drag_new (widget);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (canvas->drag), 0);
  g_signal_connect_swapped (canvas->drag, "drag-begin", G_CALLBACK (drag_begin), canvas);
  g_signal_connect_swapped (canvas->drag, "drag-update", G_CALLBACK (drag_update), canvas);
  g_signal_connect_swapped (canvas->drag, "drag-end", G_CALLBACK (drag_end), canvas);
  gtk_widget_add_events (widget, GDK_SCROLL_MASK | GDK_SMOOTH_SCROLL_MASK | GDK_BUTTON_PRESS_MASK |
                                     GDK_BUTTON_RELEASE_MASK | GDK_POINTER_MOTION_MASK | GDK_LEAVE_NOTIFY_MASK);
  gtk_widget_set_can_focus (widget, TRUE);
  gtk_widget_set_size_request (widget, 320, 180);
}

GtkWidget *
ink_canvas_new (int width, int height)
{
  InkCanvas *canvas = g_object_new (ink_canvas_get_type (), "expand", TRUE, NULL);

  canvas->width  = width;
  canvas->height = height;
  canvas->center = (InkVec) { width / 2.0f, height / 2.0f };
  return GTK_WIDGET (canvas);
}

void
ink_canvas_set_size (InkCanvas *canvas, int width, int height)
{
  if (width == canvas->width && height == canvas->height)
    return;
  canvas->width  = width;
  canvas->height = height;
  ink_canvas_set_zoom (canvas, 0);
}

void
ink_canvas_set_steering (InkCanvas *canvas, void (*steer) (const InkSteer *steer, gpointer data), gpointer data)
{
  canvas->steer      = steer;
  canvas->steer_data = data;
}

void
ink_canvas_set_pictures (InkCanvas *canvas, InkView view, GdkPixbuf *before, GdkPixbuf *after)
{
  cairo_surface_destroy (canvas->before);
  cairo_surface_destroy (canvas->after);
  canvas->shown  = view;
  canvas->before = before ? gdk_cairo_surface_create_from_pixbuf (before, 1, NULL) : NULL;
  canvas->after  = after ? gdk_cairo_surface_create_from_pixbuf (after, 1, NULL) : NULL;
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
}

void
ink_canvas_set_show (InkCanvas *canvas, InkShow show)
{
  canvas->show = show;
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
}

void
ink_canvas_set_highlight (InkCanvas *canvas, const InkPlane *shares, float zoom)
{
  g_clear_pointer (&canvas->highlight, cairo_surface_destroy);
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
  if (! shares)
    return;
  canvas->highlight      = cairo_image_surface_create (CAIRO_FORMAT_A8, shares->width, shares->height);
  canvas->highlight_zoom = zoom;

  guint8     *rows   = cairo_image_surface_get_data (canvas->highlight);
  const gsize stride = cairo_image_surface_get_stride (canvas->highlight);

  for (int y = 0; rows && y < shares->height; y++)
    for (int x = 0; x < shares->width; x++)
      rows[y * stride + x] = ink_to_byte (*ink_plane_at (shares, x, y));
  cairo_surface_mark_dirty (canvas->highlight);
}

void
ink_canvas_set_boxing (InkCanvas *canvas, gboolean boxing)
{
  canvas->draws_boxes = boxing;
}
