#include "dialog/ink-light-ball.h"

#include "base/ink-error.h"
#include "scene/ink-orbit.h"
#include "techniques/ink-technique.h"

#define SIZE 84
#define GRIP 4.5
#define RADIUS (SIZE / 2.0 - GRIP - 1)

static InkVec3
light_of (GObject *config)
{
  double angle, height;

  g_object_get (config, "light-angle", &angle, "light-height", &height, NULL);
  return ink_light_direction (angle, height);
}

static gboolean
draw (GtkWidget *ball, cairo_t *cr, GObject *config)
{
  const InkVec3    light  = light_of (config);
  const int        factor = gtk_widget_get_scale_factor (ball), size = SIZE * factor;
  cairo_surface_t *shades = cairo_image_surface_create (CAIRO_FORMAT_RGB24, size, size);
  guint32         *pixels = (guint32 *) cairo_image_surface_get_data (shades);

  for (int y = 0; y < size; y++)
    for (int x = 0; x < size; x++)
      {
        InkVec3 normal = { (x + 0.5 - size / 2.0) / (RADIUS * factor), (size / 2.0 - y - 0.5) / (RADIUS * factor) };

        normal.z = sqrt (MAX (1 - ink_vec3_dot (normal, normal), 0));
        pixels[y * size + x] =
            0x010101u * ink_to_byte (0.12f + 0.85f * ink_smoothstep (-0.35f, 1.1f, ink_vec3_dot (normal, light)));
      }
  cairo_surface_mark_dirty (shades);
  cairo_surface_set_device_scale (shades, factor, factor);
  cairo_set_source_surface (cr, shades, 0, 0);
  cairo_arc (cr, SIZE / 2.0, SIZE / 2.0, RADIUS, 0, 2 * G_PI);
  cairo_fill (cr);
  cairo_surface_destroy (shades);

  cairo_arc (cr, SIZE / 2.0 + RADIUS * light.x, SIZE / 2.0 - RADIUS * light.y, GRIP, 0, 2 * G_PI);
  cairo_set_source_rgb (cr, 1, 0.8, 0.2);
  cairo_fill_preserve (cr);
  cairo_set_source_rgb (cr, 0, 0, 0);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
  return TRUE;
}

static gboolean
point (G_GNUC_UNUSED GtkWidget *ball, GdkEvent *event, GObject *config)
{
  double x, y;

  /* The tooltip asks for every motion, also without a button. */
  if (event->type == GDK_MOTION_NOTIFY && ! (event->motion.state & GDK_BUTTON1_MASK))
    return FALSE;
  gdk_event_get_coords (event, &x, &y);
  x = (x - SIZE / 2.0) / RADIUS;
  y = (SIZE / 2.0 - y) / RADIUS;
  g_object_set (config, "light-angle", round (atan2 (y, x) / INK_DEGREE), "light-height",
                round (acos (MIN (hypot (x, y), 1)) / INK_DEGREE), NULL);
  if (g_object_class_find_property (G_OBJECT_GET_CLASS (config), "tone"))
    g_object_set (config, "tone", "light", NULL);
  return TRUE;
}

GtkWidget *
ink_light_ball_new (GObject *config)
{
  GtkWidget *ball = g_object_new (GTK_TYPE_DRAWING_AREA, "width-request", SIZE, "height-request", SIZE, "halign",
                                  GTK_ALIGN_CENTER, "events", GDK_BUTTON_PRESS_MASK | GDK_BUTTON1_MOTION_MASK,
                                  "tooltip-text", _ ("Drag to move the light"), NULL);

  g_signal_connect (ball, "draw", G_CALLBACK (draw), config);
  g_signal_connect (ball, "button-press-event", G_CALLBACK (point), config);
  g_signal_connect (ball, "motion-notify-event", G_CALLBACK (point), config);
  g_signal_connect_object (config, "notify", G_CALLBACK (gtk_widget_queue_draw), ball, G_CONNECT_SWAPPED);
  return ball;
}
