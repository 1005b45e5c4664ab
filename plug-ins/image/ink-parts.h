/* Which of a group's layers Inkpass drew, and what it drew on them. See docs/formats.md. */
#pragma once

#include <libgimp/gimp.h>

#include "retouch/ink-bitmap.h"

typedef struct
{
  char      *label; /* Of the drawing's layer; not translated. */
  GimpLayer *layer; /* NULL if the user has deleted it, or taken it out of the group. */
} InkPart;

/* An empty array of InkPart. */
GArray *ink_parts_new (void);
void    ink_parts_add (GArray *parts, const char *label, GimpLayer *layer);

/* Says that @layer is the part @label. Takes over @pixels, which may be NULL: the stored bitmap of what was drawn, with
 * the drawing's top left corner at 0, 0. */
void ink_parts_mark (GimpLayer *layer, const char *label, GBytes *pixels);

/* Makes a copy of such a layer the user's own. */
void ink_parts_unmark (GimpLayer *layer);

/* What was drawn on @layer, or NULL if that is not known. */
InkBitmap *ink_parts_original (GimpLayer *layer);

/* Lists @parts in the record of @group; and finds them again, but not their duplicates. */
void    ink_parts_store (const GArray *parts, GimpItem *group, GKeyFile *record);
GArray *ink_parts_find (GimpItem *group, GKeyFile *record);

/* Whether the record has that list, and the layers their originals. Those of version 1 have neither. */
gboolean ink_parts_are_listed (GKeyFile *record);

/* Whether @group, or its image, is known to be a copy of the one that was drawn. Then all tattoos are new. */
gboolean ink_parts_are_copied (GimpItem *group, GKeyFile *record);
