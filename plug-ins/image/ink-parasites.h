/* Records that travel with a layer or an image, also through an XCF file. See docs/formats.md. */
#pragma once

#include <libgimp/gimp.h>

#include "retouch/ink-bitmap.h"
#include "scene/ink-attached-list.h"
#include "settings/ink-record.h"
#include "sources/ink-source.h"

#define INK_PARASITE_VERSION 2

#define INK_PARASITE_DRAWING "inkpass-drawing"
#define INK_PARASITE_AREA "inkpass-area"
#define INK_PARASITE_PASS "inkpass-pass"

/* An empty record of today's version. Callable from any thread. */
GKeyFile *ink_parasite_new (void);

void     ink_parasite_attach (GimpItem *item, const char *name, GKeyFile *record);
void     ink_parasite_attach_to_image (GimpImage *image, const char *name, GKeyFile *record);
gboolean ink_parasite_exists (GimpItem *item, const char *name);

/* NULL without an error if @item has no such parasite. */
GKeyFile *ink_parasite_read (GimpItem *item, const char *name, GError **error);
GKeyFile *ink_parasite_read_from_image (GimpImage *image, const char *name);

/* Takes over @taken. If that is NULL, or too large for an XCF, @item is left without the parasite. */
void ink_parasite_attach_bytes (GimpItem *item, const char *name, GBytes *taken);

/* What ink_bitmap_store() made, or NULL. */
InkBitmap *ink_parasite_read_bitmap (GimpItem *item, const char *name, int channels);

/* A mesh's exact edges and its leaves travel with its depth layer, whose pixels are the source's depth pass. */
void ink_parasite_attach_mesh (GimpItem *layer, const InkSource *source);
void ink_parasite_read_mesh (GimpItem *layer, InkDepthMark mark, InkSource *source);

/* @stored is from ink_original_store(), and is taken over. @mark is that of the same pixels. */
void      ink_parasite_attach_original (GimpItem *layer, GBytes *stored, InkDepthMark mark);
InkPlane *ink_parasite_read_original (GimpItem *layer);

/* Whether the layer has an original, and @now is not that. */
gboolean ink_parasite_is_changed (GimpItem *layer, const InkPlane *now);

/* The object table travels with the ID layer. Attaching accepts NULL, and reading gives it if there is none. */
void    ink_parasite_attach_objects (GimpItem *layer, const GArray *table);
GArray *ink_parasite_read_objects (GimpItem *layer);

/* @set names the view layer and view that the pass belongs to. */
void ink_parasite_attach_tag (GimpItem *layer, InkTag tag, const char *set);

/* Returns the layer's set and fills in @tag, or returns NULL if it has no tag that this release can read. */
char *ink_parasite_read_tag (GimpItem *layer, InkTag *tag);
