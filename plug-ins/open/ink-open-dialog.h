/* The dialog of File > Open Render Passes. */
#pragma once

#include <libgimp/gimp.h>

#include "sources/passes/ink-render.h"

/* Lets the user gather files into @render and correct what was found. Returns whether to open them. */
gboolean ink_open_dialog_run (InkRender *render, InkSettings *settings, GimpProcedureConfig *config);
