/* A shaded ball on which the light is dragged. */
#pragma once

#include <gtk/gtk.h>

/* Bound to the properties "light-angle" and "light-height" of @config. If that has a "tone", a drag sets it to "light".
 */
GtkWidget *ink_light_ball_new (GObject *config);
