/* The procedure that reports what a volume file holds. */
#pragma once

#include <libgimp/gimp.h>

#define INK_VOLUME_INFO "plug-in-inkpass-volume-info"

GimpProcedure *ink_volume_info_new (GimpPlugIn *plug_in);
