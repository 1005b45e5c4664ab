#include "dialog/ink-orbiting.h"

#include "dialog/ink-widgets.h"

/* For a drag across the picture's width. */
#define DEGREES 300

#define WALK_A_STEP 0.04
#define ROOM_LENS 20.0

static gboolean
can_walk (GObject *config)
{
  return g_object_class_find_property (G_OBJECT_GET_CLASS (config), "walk") != NULL;
}

static void
set_held (GObject *config, const char *name, double value, double fineness)
{
  const GParamSpecDouble *range =
      G_PARAM_SPEC_DOUBLE (g_object_class_find_property (G_OBJECT_GET_CLASS (config), name));

  g_object_set (config, name, CLAMP (round (value * fineness) / fineness, range->minimum, range->maximum), NULL);
}

static void
steer (const InkSteer *steer, gpointer config)
{
  double azimuth, elevation, zoom, x, y;

  g_object_get (config, "azimuth", &azimuth, "elevation", &elevation, "zoom", &zoom, "shift-x", &x, "shift-y", &y,
                NULL);
  g_object_freeze_notify (config);
  if (steer->turn.x != 0 || steer->turn.y != 0)
    {
      set_held (config, "azimuth", remainder (azimuth - DEGREES * steer->turn.x, 360), 10);
      set_held (config, "elevation", elevation + DEGREES * steer->turn.y, 10);
    }
  if (steer->shift.x != 0 || steer->shift.y != 0)
    {
      set_held (config, "shift-x", x + steer->shift.x / zoom, 10000);
      set_held (config, "shift-y", y - steer->shift.y / zoom, 10000);
    }
  if (steer->zoom != 0)
    set_held (config, "zoom", zoom * pow (1.1, steer->zoom), 1000);
  if (steer->walk != 0 && can_walk (config))
    {
      double walk;

      g_object_get (config, "walk", &walk, NULL);
      g_object_set (config, "orthographic", FALSE, NULL);
      set_held (config, "walk", walk + WALK_A_STEP * steer->walk, 1000);
    }
  g_object_thaw_notify (config);
}

void
ink_orbiting_attach (InkCanvas *canvas, GObject *config)
{
  ink_canvas_set_steering (canvas, steer, config);
}

typedef struct
{
  const char *label, *help;
  double      azimuth, elevation;
} View;

static const View anatomical_views[] = {
  { N_ ("Anterior"), N_ ("Look at the patient’s front"), 0, 0 },
  { N_ ("Left"), N_ ("Look at the patient’s left side"), 90, 0 },
  { N_ ("Superior"), N_ ("Look from the head, with the front at the top"), 180, 90 },
  { N_ ("Posterior"), N_ ("Look at the patient’s back"), 180, 0 },
  { N_ ("Right"), N_ ("Look at the patient’s right side"), -90, 0 },
  { N_ ("Inferior"), N_ ("Look from the feet, with the front at the top"), 0, -90 },
};

static const View views[] = {
  { N_ ("_Front"), N_ ("Look at the front"), 0, 0 },
  { N_ ("Si_de"), N_ ("Look at the side that is on your right in the front view"), 90, 0 },
  { N_ ("To_p"), N_ ("Look down on it"), 0, 90 },
  { N_ ("_Isometric"), N_ ("Look along a cube’s diagonal, without perspective"), 45, 35.264 },
};

static void
take_view (GObject *config, GObject *button)
{
  const View *view = g_object_get_data (button, "view");

  g_object_set (config, "azimuth", view->azimuth, "elevation", view->elevation, "roll", 0.0, "zoom", 1.0, "shift-x",
                0.0, "shift-y", 0.0, NULL);
  if (can_walk (config))
    g_object_set (config, "orthographic", TRUE, "eye", "", "camera", "", "walk", 0.0, NULL);
}

static void
go_inside (GObject *config)
{
  g_object_set (config, "elevation", 0.0, "roll", 0.0, "zoom", 1.0, "shift-x", 0.0, "shift-y", 0.0, "orthographic",
                FALSE, "eye", "", "camera", "", "lens", ROOM_LENS, "walk", 1.0, NULL);
}

/* They hold for the scan as its file stands it up. */
static void
take_anatomical_view (GObject *config, GObject *button)
{
  g_object_set (config, "up", "auto", NULL);
  take_view (config, button);
}

static GtkWidget *
make_row (GObject *config, const View *list, int count, void (*take) (GObject *config, GObject *button))
{
  GtkWidget *row = ink_button_row_new ();

  for (const View *view = list; view < list + count; view++)
    {
      GtkWidget *button = ink_add_button (row, NULL, _ (view->label), _ (view->help), G_CALLBACK (take), config);

      g_object_set_data (G_OBJECT (button), "view", (gpointer) view);
      gtk_widget_set_hexpand (button, TRUE);
    }
  return row;
}

static GtkWidget *
make_anatomical_rows (GObject *config)
{
  GtkWidget *rows = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

  for (gsize first = 0; first < G_N_ELEMENTS (anatomical_views); first += 3)
    {
      GtkWidget *row = make_row (config, anatomical_views + first, 3, take_anatomical_view);

      gtk_box_set_homogeneous (GTK_BOX (row), TRUE);
      gtk_container_add (GTK_CONTAINER (rows), row);
    }
  return rows;
}

GtkWidget *
ink_orbiting_views_new (GObject *config, gboolean anatomical)
{
  GtkWidget *row =
      anatomical ? make_anatomical_rows (config) : make_row (config, views, G_N_ELEMENTS (views), take_view);

  if (can_walk (config))
    gtk_widget_set_hexpand (ink_add_button (row, NULL, _ ("Inside"),
                                            _ ("Stand in the middle of a room, with a wide lens"),
                                            G_CALLBACK (go_inside), config),
                            TRUE);
  return row;
}
