#include "dialog/ink-histogram.h"

#include "dialog/ink-widgets.h"
#include "ink-arguments.h"
#include "styles/ink-registry.h"
#include "styles/ink-stipple.h"

#define HEIGHT 64
#define GRIP 6

static const char *const names[2][2] = { { "window-low", "window-high" }, { "inner-low", "inner-high" } };

typedef struct
{
  GObject       *config;
  const InkScan *scan;
  InkSettings   *settings;
  GtkWidget     *area, *rows[2], *numbers[2][2];
  gboolean       filling;

  /* What is being dragged: a window, and its end, or -1 for all of it. */
  int coat, end;
} Histogram;

static const InkVolumeParams *
view_of (const Histogram *histogram)
{
  return &((const InkStippleParams *) histogram->settings->values)->view;
}

static void
free_histogram (gpointer data)
{
  ink_settings_free (((Histogram *) data)->settings);
  g_free (data);
}

static InkWindow
window_of (const Histogram *histogram, int coat)
{
  return ink_volume_window (view_of (histogram), histogram->scan, coat);
}

static double
x_of (const Histogram *histogram, double value)
{
  return CLAMP (ink_window_share (histogram->scan->range, value), -1, 2) *
         gtk_widget_get_allocated_width (histogram->area);
}

static void
set_window (Histogram *histogram, int coat, InkWindow window)
{
  g_object_set (histogram->config, names[coat][0], CLAMP (window.low, -1e300, 1e300), names[coat][1],
                CLAMP (window.high, -1e300, 1e300), NULL);
}

static gboolean
draw (GtkWidget *area, cairo_t *cairo, Histogram *histogram)
{
  const double width = gtk_widget_get_allocated_width (area);
  GdkRGBA      color;
  float        most = 1;

  gtk_style_context_get_color (gtk_widget_get_style_context (area), gtk_widget_get_state_flags (area), &color);
  cairo_set_source_rgba (cairo, color.red, color.green, color.blue, 0.08);
  cairo_paint (cairo);
  for (int bin = 0; bin < INK_BINS; bin++)
    most = MAX (most, histogram->scan->histogram[bin]);

  /* Whole numbers leave bins empty, which are no gaps in the data. */
  for (int bin = 0; bin < INK_BINS; bin++)
    cairo_rectangle (cairo, width * bin / INK_BINS, HEIGHT, width / INK_BINS,
                     -HEIGHT *
                         log1pf (MAX (histogram->scan->histogram[bin], histogram->scan->histogram[MAX (bin - 1, 0)])) /
                         log1pf (most));
  cairo_set_source_rgba (cairo, color.red, color.green, color.blue, 0.55);
  cairo_fill (cairo);
  for (int coat = 0; coat < ink_volume_coats (view_of (histogram)); coat++)
    {
      const double left  = x_of (histogram, window_of (histogram, coat).low),
                   right = x_of (histogram, window_of (histogram, coat).high);

      for (int solid = 0; solid < 2; solid++)
        {
          cairo_set_source_rgba (cairo, coat ? 0.25 : 0.95, 0.55, coat ? 0.95 : 0.15, solid ? 1 : 0.3);
          cairo_rectangle (cairo, left - solid, 0, solid ? 2 : right - left, HEIGHT);
          cairo_rectangle (cairo, right - 1, 0, 2 * solid, HEIGHT);
          cairo_fill (cairo);
        }
    }
  return TRUE;
}

static gboolean
drag (G_GNUC_UNUSED GtkWidget *area, GdkEventMotion *event, Histogram *histogram)
{
  const InkWindow range = histogram->scan->range;
  const double    value =
      ink_window_value (range, CLAMP (event->x / gtk_widget_get_allocated_width (histogram->area), 0, 1));
  const double    least  = range.high / 500 - range.low / 500;
  const InkWindow window = window_of (histogram, histogram->coat);
  const double    half   = window.high / 2 - window.low / 2;

  /* The tooltip asks for every motion, also without a button. */
  if (! (event->state & GDK_BUTTON1_MASK))
    return FALSE;
  set_window (histogram, histogram->coat,
              histogram->end < 0 ? (InkWindow) { value - half, value + half }
              : histogram->end   ? (InkWindow) { window.low, MAX (value, window.low + least) }
                                 : (InkWindow) { MIN (value, window.high - least), window.high });
  return TRUE;
}

/* An end is taken if it is near; else the nearest window comes to the pointer. */
static gboolean
press (GtkWidget *area, GdkEventButton *event, Histogram *histogram)
{
  double nearest = G_MAXDOUBLE;

  for (int coat = 0; coat < ink_volume_coats (view_of (histogram)); coat++)
    for (int end = -1; end < 2; end++)
      {
        const double distance =
            fabs (event->x - x_of (histogram, ink_window_value (window_of (histogram, coat), end < 0 ? 0.5 : end)));

        if (distance < nearest && (end < 0 || distance < GRIP))
          {
            nearest         = distance;
            histogram->coat = coat;
            histogram->end  = end;
          }
      }
  return drag (area, &(GdkEventMotion) { .x = event->x, .state = GDK_BUTTON1_MASK }, histogram);
}

static void
refresh (GtkWidget *box)
{
  Histogram *histogram = g_object_get_data (G_OBJECT (box), "histogram");

  ink_arguments_read (GIMP_PROCEDURE_CONFIG (histogram->config), histogram->settings);
  histogram->filling = TRUE;
  for (int i = 0; i < 4; i++)
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (histogram->numbers[i / 2][i % 2]),
                               ink_window_value (window_of (histogram, i / 2), i % 2));
  histogram->filling = FALSE;
  gtk_widget_set_visible (histogram->rows[1], ink_volume_coats (view_of (histogram)) > 1);
  gtk_widget_queue_draw (histogram->area);
}

/* An end that passes the other takes that along. */
static void
take_number (GtkSpinButton *button, Histogram *histogram)
{
  for (int i = 0; ! histogram->filling && i < 4; i++)
    if (histogram->numbers[i / 2][i % 2] == GTK_WIDGET (button))
      {
        const InkWindow old   = window_of (histogram, i / 2);
        const double    value = gtk_spin_button_get_value (button), width = old.high - old.low;

        set_window (histogram, i / 2,
                    i % 2 ? (InkWindow) { value > old.low ? old.low : value - width, value }
                          : (InkWindow) { value, value < old.high ? old.high : value + width });
      }
}

static void
choose_automatically (Histogram *histogram)
{
  set_window (histogram, 0, (InkWindow) { 0 });
  set_window (histogram, 1, (InkWindow) { 0 });
}

static GtkWidget *
make_row (Histogram *histogram, int coat)
{
  const InkWindow range = histogram->scan->range;
  const double    span = MIN (range.high - range.low, 1e300), step = pow (10, floor (log10 (span / 100)));
  GtkWidget      *row = histogram->rows[coat] = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  for (int end = 0; end < 2; end++)
    {
      GtkWidget *number = histogram->numbers[coat][end] =
          gtk_spin_button_new_with_range (range.low - span, range.high + span, step);

      g_object_set (number, "width-chars", 5, "max-width-chars", 5, "digits", (guint) CLAMP (-log10 (step), 0, 20),
                    "tooltip-text", end ? _ ("The value that counts as full") : _ ("The value that counts as empty"),
                    NULL);
      ink_pass_wheel_on (number);
      g_signal_connect (number, "value-changed", G_CALLBACK (take_number), histogram);
      gtk_box_pack_start (GTK_BOX (row), number, TRUE, TRUE, 0);
    }
  if (coat == 0)
    ink_add_button (row, NULL, _ ("_Auto"), _ ("Choose the windows automatically"), G_CALLBACK (choose_automatically),
                    histogram);
  gtk_widget_show_all (row);
  gtk_widget_set_no_show_all (row, TRUE);
  return row;
}

GtkWidget *
ink_histogram_new (GimpProcedureConfig *config, const InkScan *scan)
{
  GtkWidget *box       = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  Histogram *histogram = g_new (Histogram, 1);

  *histogram = (Histogram) {
    G_OBJECT (config), scan, ink_settings_new (&ink_style_stipple.schema),
    g_object_new (
        GTK_TYPE_DRAWING_AREA, "height-request", HEIGHT, "events", GDK_BUTTON_PRESS_MASK | GDK_BUTTON1_MOTION_MASK,
        "tooltip-text",
        _ ("How often each value occurs. Drag the window, or one of its ends; the surface lies in its middle"), NULL)
  };
  g_object_set_data_full (G_OBJECT (box), "histogram", histogram, free_histogram);
  g_signal_connect (histogram->area, "draw", G_CALLBACK (draw), histogram);
  g_signal_connect (histogram->area, "button-press-event", G_CALLBACK (press), histogram);
  g_signal_connect (histogram->area, "motion-notify-event", G_CALLBACK (drag), histogram);
  gtk_container_add (GTK_CONTAINER (box), histogram->area);
  gtk_container_add (GTK_CONTAINER (box), make_row (histogram, 0));
  gtk_container_add (GTK_CONTAINER (box), make_row (histogram, 1));
  g_signal_connect_object (config, "notify", G_CALLBACK (refresh), box, G_CONNECT_SWAPPED);
  g_signal_connect (box, "realize", G_CALLBACK (refresh), NULL);
  return box;
}
