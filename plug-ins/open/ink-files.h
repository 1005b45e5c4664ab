/* Reads a file of passes: an EXR ourselves, and any other through GIMP's loaders. */
#pragma once

#include <libgimp/gimp.h>

#include "sources/passes/ink-render.h"

/* Adds the file's passes to @render; or fails, and adds none. A file that is there already is left alone. */
gboolean ink_files_add (InkRender *render, const char *path, GError **error);

/* Adds those of its siblings that can be read and have the same shape, unless @path holds several passes itself. */
void ink_files_add_siblings (InkRender *render, const char *path);

/* Stores the user's corrections of the passes, by hashes of their names; and applies them to the passes of those names.
 */
void ink_files_store_corrections (const InkRender *render, GKeyFile *record);
void ink_files_recall_corrections (InkRender *render, GKeyFile *record);

/* Adds all @files, named as for ink_file_expand(), with the siblings and corrections that @params ask for. */
gboolean ink_files_read (InkRender *render, const char *const *files, const InkRenderParams *params, GError **error);
