/* Fills the entries that hold object lists, one at a time: from a list of names with a search, and by clicks in the
 * preview, where the object under the pointer is highlighted. */
#pragma once

#include "dialog/ink-canvas.h"
#include "scene/ink-object-map.h"

typedef struct _InkObjectPicker InkObjectPicker;

/* @opened, which may be NULL, is called with @data when it first needs a map. */
InkObjectPicker *ink_object_picker_new (InkCanvas *canvas, void (*opened) (gpointer data), gpointer data);
void             ink_object_picker_free (InkObjectPicker *picker);

/* Adds a button to the row that @entry is in. It opens the list under that row. With @kinds, the list ends with
 * ink_cover_kinds. */
void ink_object_picker_attach (InkObjectPicker *picker, GtkWidget *entry, gboolean kinds);

/* Closes the list. Call this before its entry is destroyed. */
void ink_object_picker_close (InkObjectPicker *picker);

gboolean ink_object_picker_wants_map (const InkObjectPicker *picker);
void     ink_object_picker_set_map (InkObjectPicker *picker, const InkObjectMap *map);
