#include "output/ink-svg.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "base/ink-error.h"
#include "output/ink-svg-parts.h"
#include "output/ink-svg-picture.h"
#include "output/ink-svg-plot.h"

static gsize
length_of_stem (const char *path)
{
  const gsize length = strlen (path);

  return length >= 4 && g_ascii_strcasecmp (path + length - 4, ".svg") == 0 ? length - 4 : length;
}

static char *
path_of (const char *path, guint pen)
{
  return pen ? g_strdup_printf ("%.*s-%u.svg", (int) length_of_stem (path), path, pen) : g_strdup (path);
}

static gboolean
refuse (const char *path, const char *cause, GError **error)
{
  g_autofree char *shown = g_filename_display_name (path);

  return ink_fail (error, INK_ERROR_OUTPUT,
                   _ ("The SVG file “%s” cannot be written. Choose another name or folder.\n%s"), shown, cause);
}

static gboolean
write_draft (const char *path, const char *draft, const GString *document, GError **error)
{
  g_autofree char   *folder = g_path_get_dirname (path);
  g_autoptr (GError) cause  = NULL;

  if (! g_file_test (folder, G_FILE_TEST_IS_DIR))
    return refuse (path, _ ("Its folder does not exist."), error);
  if (g_file_test (path, G_FILE_TEST_EXISTS) &&
      (! path[length_of_stem (path)] || ! g_file_test (path, G_FILE_TEST_IS_REGULAR)))
    return refuse (path, _ ("Something that is not an SVG file already has that name."), error);
  return g_file_set_contents (draft, document->str, document->len, &cause) || refuse (path, cause->message, error);
}

/* All are written under other names first, so that a full disk cannot leave a set half old and half new. */
static gboolean
write_all (const char *name, const GPtrArray *documents, GError **error)
{
  gboolean written = TRUE;

  for (int renaming = 0; renaming < 2; renaming++)
    for (guint i = 0; i < documents->len; i++)
      {
        g_autofree char *path  = path_of (name, i);
        g_autofree char *draft = g_strconcat (path, ".inkpass-part", NULL);

        if (! renaming)
          written = written && write_draft (path, draft, documents->pdata[i], error);
        else if (written)
          written = g_rename (draft, path) == 0 || refuse (path, g_strerror (errno), error);
        if (renaming && ! written)
          g_unlink (draft);
      }
  return written;
}

gboolean
ink_svg_write (const InkDrawing *drawing, const InkOutputParams *params, InkVec millimeters, const char *title,
               const InkJob *job, GError **error)
{
  g_autoptr (GPtrArray) documents =
      params->plotter ? ink_svg_plot (drawing, params, title, error) : g_ptr_array_new_with_free_func (ink_svg_free);

  if (! params->plotter)
    g_ptr_array_add (documents, ink_svg_picture (drawing, millimeters, title, job));
  return documents && write_all (params->svg, documents, error);
}
