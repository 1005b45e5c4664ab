/* Gathers a render from its files. */
#pragma once

#include "sources/passes/ink-render.h"

/* Adds the passes of a file in a format that is not read here, as only GIMP can. */
typedef gboolean (*InkLoadFunc) (InkRender *render, const char *path, GError **error);

typedef struct
{
  guint         roles; /* Those that are needed, as for ink_exr_read(). */
  InkLoadFunc   load;  /* May be NULL. */
  const InkJob *job;
} InkRenderReader;

/* Whether there is such a file, and only an InkLoadFunc could read it. */
gboolean ink_render_file_is_foreign (const char *path);

/* Adds the file's passes to @render; or fails, and adds none. A file that is there already is left alone. */
gboolean ink_render_add_file (InkRender *render, const char *path, const InkRenderReader *reader, GError **error);

/* Adds those of its siblings that can be read and have the same shape, unless @path holds several passes itself. */
void ink_render_add_siblings (InkRender *render, const char *path, const InkRenderReader *reader);

/* Adds all @files, named as for ink_file_expand(), with the siblings and corrections that @params ask for. */
gboolean ink_render_read (InkRender *render, const char *const *files, const InkRenderParams *params,
                          InkRenderReader reader, GError **error);
