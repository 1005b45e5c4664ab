/* Chooses a stack for an image, and saves the image's own drawings as one. */
#pragma once

#include <libgimp/gimp.h>

/* Returns the stack to draw, or NULL. Notes its name as the "preset" of @config. */
GArray *ink_stack_dialog_run (GimpImage *image, GimpProcedureConfig *config);
