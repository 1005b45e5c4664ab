/* The procedure that draws a group again in place. */
#pragma once

#include <libgimp/gimp.h>

#define INK_REDRAW "plug-in-inkpass-redraw"

GimpProcedure *ink_redraw_new (GimpPlugIn *plug_in);
