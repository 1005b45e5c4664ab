/* Shows a MyPaint brush's name, and opens a sheet of all brushes' pictures. */
#pragma once

#include <gtk/gtk.h>

/* @property of @config is a text, as for ink_mypaint_find(). */
GtkWidget *ink_brush_button_new (GObject *config, const char *property);
