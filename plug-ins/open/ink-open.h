/* The procedures that open a render's passes. */
#pragma once

#include <libgimp/gimp.h>

#include "sources/passes/ink-render.h"

#define INK_OPEN_PASSES "plug-in-inkpass-open-passes"
#define INK_LOAD_EXR "file-inkpass-exr-load"

/* File > Open Render Passes. */
GimpProcedure *ink_open_passes_new (GimpPlugIn *plug_in);

/* Takes every EXR that File > Open meets, and hands plain pictures on to GIMP's own loader. */
GimpProcedure *ink_load_exr_new (GimpPlugIn *plug_in);

/* The image of a render that has been read with @settings. If asked, it tells the user what it would @warn of. */
GimpImage *ink_open_make_image (InkRender *render, const InkSettings *settings, gboolean warn, GError **error);
