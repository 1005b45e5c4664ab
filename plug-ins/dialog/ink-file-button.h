/* Chooses a file to read or write, or none. */
#pragma once

#include <gtk/gtk.h>

/* Bound to the GFile @property of @config. The file is suggested to end in a period and the property's name. */
GtkWidget *ink_file_button_new (GObject *config, const char *property);

/* What a click on that button does. Returns whether a file was chosen. */
gboolean ink_file_button_ask (GtkWidget *near, GObject *config, const char *property);
