/* Sets up a sequence, with a preview of any frame. */
#pragma once

#include <libgimp/gimp.h>

/* Returns whether to draw what @config then orders. */
gboolean ink_sequence_dialog_run (GimpProcedureConfig *config);
