/* The plotter's pens in a dialog: a row for each with its color, its width and the length of its path, and the sets
 * that the user has saved. It is bound to the "pen-set" of a config. */
#pragma once

#include <gtk/gtk.h>

#include "output/ink-plot.h"

typedef struct _InkPenRack InkPenRack;

InkPenRack *ink_pen_rack_new (GObject *config);
void        ink_pen_rack_free (InkPenRack *rack);

GtkWidget *ink_pen_rack_widget (const InkPenRack *rack);

/* Shows the lengths of @plot; and its pens, while the user has set none. */
void ink_pen_rack_show (InkPenRack *rack, const InkPlot *plot);
