/* The procedure that reads an image's source again, or another, and redraws all that was drawn from it. */
#pragma once

#include <libgimp/gimp.h>

#define INK_RELOAD "plug-in-inkpass-reload"

GimpProcedure *ink_reload_new (GimpPlugIn *plug_in);
