/* The procedures that put a stack of drawings on an image, and that save an image's. */
#pragma once

#include <libgimp/gimp.h>

#define INK_PUT_STACK "plug-in-inkpass-stack"
#define INK_SAVE_STACK "plug-in-inkpass-save-stack"

GimpProcedure *ink_put_stack_new (GimpPlugIn *plug_in);
GimpProcedure *ink_save_stack_new (GimpPlugIn *plug_in);
