/* Records that travel with a layer or an image, also through an XCF file. See docs/formats.md. */
#pragma once

#include <libgimp/gimp.h>

#include "scene/ink-source.h"
#include "settings/ink-record.h"

#define INK_PARASITE_DRAWING "inkpass-drawing"
#define INK_PARASITE_SOURCE "inkpass-source"
#define INK_PARASITE_PASS "inkpass-pass"

void     ink_parasite_attach (GimpItem *item, const char *name, GKeyFile *record);
void     ink_parasite_attach_to_image (GimpImage *image, const char *name, GKeyFile *record);
gboolean ink_parasite_exists (GimpItem *item, const char *name);

/* NULL without an error if @item has no such parasite. */
GKeyFile *ink_parasite_read (GimpItem *item, const char *name, GError **error);

/* A mesh's exact edges and its leaves travel with its depth layer, whose pixels are the source's depth pass. */
void ink_parasite_attach_mesh (GimpItem *layer, const InkSource *source);
void ink_parasite_read_mesh (GimpItem *layer, const InkPlane *depth, InkSource *source);

/* @set names the view layer and view that the pass belongs to. */
void ink_parasite_attach_tag (GimpItem *layer, InkTag tag, const char *set);

/* Returns the layer's set and fills in @tag, or returns NULL if it has no tag that this release can read. */
char *ink_parasite_read_tag (GimpItem *layer, InkTag *tag);
