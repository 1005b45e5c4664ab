/* The procedure that tells the names of an image's objects. */
#pragma once

#include <libgimp/gimp.h>

#define INK_LIST_OBJECTS "plug-in-inkpass-list-objects"

GimpProcedure *ink_list_objects_new (GimpPlugIn *plug_in);
