/* Finds a control by its label, its tooltip or its name in scripts, among those that are folded away. */
#pragma once

#include <gtk/gtk.h>

/* An entry for the expanders in @column, each of which holds a box of rows. While it has words, only the rows with all
 * of them show, and their expanders are open. */
GtkWidget *ink_search_new (GtkWidget *column);
