/* Reads files of passes, with GIMP's loaders for the formats that the core lacks. */
#pragma once

#include <libgimp/gimp.h>

#include "sources/passes/ink-render-files.h"

/* An InkLoadFunc. */
gboolean ink_files_load (InkRender *render, const char *path, GError **error);

/* As ink_render_add_file() and ink_render_read(), with every pass. */
gboolean ink_files_add (InkRender *render, const char *path, gboolean siblings, GError **error);
gboolean ink_files_read (InkRender *render, const char *const *files, const InkRenderParams *params, GError **error);

/* Stores the user's corrections of the passes, by hashes of their names; and applies them to the passes of those names.
 */
void ink_files_store_corrections (const InkRender *render, GKeyFile *record);
void ink_files_recall_corrections (InkRender *render, GKeyFile *record);
