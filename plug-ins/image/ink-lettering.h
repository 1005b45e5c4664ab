/* A drawing's words as GIMP's text layers, in a group within the drawing's. See docs/formats.md. */
#pragma once

#include <libgimp/gimp.h>

#include "drawing/ink-drawing.h"

/* What is left of @drawing for layers of pixels, and its @words or NULL. In a GIMP without fonts, that is all of it. */
InkDrawing *ink_lettering_split (const InkDrawing *drawing, const GArray **words);

/* Gives @group these @words, which may be NULL, in place of its last. What the user has typed and moved is kept for as
 * long as the word itself stays the same, and after that in a hidden layer. */
void ink_lettering_put (GimpItem *group, const GArray *words);

/* Whether @item is the group of such layers. */
gboolean ink_lettering_is_group (GimpItem *item);

/* Adds what a text layer says to @words, unless it has a font or a layout that words cannot have. */
gboolean ink_lettering_read (GimpItem *layer, GArray *words);
