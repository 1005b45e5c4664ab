/* A shaded ball on which the light is dragged. */
#pragma once

#include <gtk/gtk.h>

/* Bound to the properties "light-angle" and "light-height" of @config. */
GtkWidget *ink_light_ball_new (GObject *config);
