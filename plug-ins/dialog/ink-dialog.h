/* The dialog that all filters share. */
#pragma once

#include "filter/ink-run.h"

/* Lets the user change the run's settings and passes. Returns whether to draw. */
gboolean ink_dialog_run (InkRun *run);
