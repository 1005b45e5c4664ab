/* Turning a model with the mouse, and its standard views. They change the view's properties of a config. */
#pragma once

#include <libgimp/gimpui.h>

#include "dialog/ink-canvas.h"

/* From now on a drag on @canvas orbits, one with Shift or the middle button shifts, and the wheel zooms. */
void ink_orbiting_attach (InkCanvas *canvas, GObject *config);

/* Buttons for the standard views, or the six @anatomical ones; and Inside, if the view can walk. */
GtkWidget *ink_orbiting_views_new (GObject *config, gboolean anatomical);
