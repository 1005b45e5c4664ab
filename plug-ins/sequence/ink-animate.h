/* The procedure that draws a shot. */
#pragma once

#include "sequence/ink-sequence.h"

#include <libgimp/gimp.h>

#define INK_SEQUENCE "plug-in-inkpass-sequence"

GimpProcedure *ink_animate_new (GimpPlugIn *plug_in);
