/* Copies the Script-Fu that does what a dialog is set to. */
#pragma once

#include "filter/ink-run.h"

/* It is shown beside @button as well, since on some desktops the clipboard empties when the dialog closes. */
void ink_script_popover_show (const InkRun *run, GtkWidget *button);
