/* The procedure of a style that draws from an image's layers. */
#pragma once

#include <libgimp/gimp.h>

#include "styles/ink-style.h"

GimpProcedure *ink_filter_new (GimpPlugIn *plug_in, const char *name, const InkStyle *style);
