/* The list of a render's passes, in which the user corrects their roles and encodings. */
#pragma once

#include "dialog/ink-widgets.h"
#include "sources/passes/ink-render.h"

/* Replaces the content of @grid. A change is made to @render, and then @changed is called with @data; it should fill
 * the grid again before the user can make another. */
void ink_pass_rows_fill (GtkGrid *grid, InkRender *render, GCallback changed, gpointer data);
