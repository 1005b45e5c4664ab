/* A list of usual sizes for a turntable. */
#pragma once

#include <gtk/gtk.h>

/* Choosing one writes it into the "settings" text of @config, and the list shows what is typed there. */
GtkWidget *ink_size_menu_new (GObject *config);
