/* Asks how the voxels lie in a raw file, with the best guesses and three slices. */
#pragma once

#include "sources/volume/ink-layout.h"

/* FALSE if the user cancels, or with an error if the file cannot be read. */
gboolean ink_layout_dialog_run (const char *path, InkLayout *layout, GError **error);
