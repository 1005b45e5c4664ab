/* Records that travel with a layer or an image, also through an XCF file. See docs/formats.md. */
#pragma once

#include <libgimp/gimp.h>

#include "settings/ink-record.h"

#define INK_PARASITE_DRAWING "inkpass-drawing"

void     ink_parasite_attach (GimpItem *item, const char *name, GKeyFile *record);
gboolean ink_parasite_exists (GimpItem *item, const char *name);

/* NULL without an error if @item has no such parasite. */
GKeyFile *ink_parasite_read (GimpItem *item, const char *name, GError **error);
