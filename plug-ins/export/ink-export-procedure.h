/* The procedure that writes an image's visible drawings to a file. */
#pragma once

#include <libgimp/gimp.h>

#define INK_EXPORT "plug-in-inkpass-export"

GimpProcedure *ink_export_procedure_new (GimpPlugIn *plug_in);
