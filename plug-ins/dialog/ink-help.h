/* The way from a dialog to the manual. */
#pragma once

#include <glib.h>

/* The GimpHelpFunc of every dialog. Opens @page, the name of a file in docs/ without its extension, in the browser. */
void ink_help_show (const char *page, gpointer window);
