#include "output/ink-svg.h"

#include <glib/gstdio.h>

#include "base/ink-file.h"
#include "output/ink-deliver.h"
#include "output/ink-pens.h"
#include "output/ink-svg-parts.h"
#include "output/ink-svg-picture.h"
#include "output/ink-svg-plot.h"

/* No style has more layers of strokes, and each may have a pen of every color. */
#define MOST_KINDS 16
#define MOST_PEN_FILES (MOST_KINDS * INK_MOST_PENS)

/* The fingerprint of every pen's file, which tells it from a frame of the same name. */
#define PEN "pen"

static char *
pen_file_of (const char *path, guint pen)
{
  const gsize stem = strlen (path) - (ink_file_has_extension (path, "svg") ? strlen (".svg") : 0);

  return g_strdup_printf ("%.*s-%u.svg", (int) stem, path, pen);
}

void
ink_svg_list_pen_files (const char *path, const InkOutputParams *params, GPtrArray *paths)
{
  const int most = params->plotter && params->pen_files ? params->pens * (params->pen_layers ? MOST_KINDS : 1) : 0;

  for (int pen = 1; pen <= MOST_PEN_FILES; pen++)
    {
      g_autofree char *file = pen_file_of (path, pen);

      if (pen <= most || ink_stamp_exists (file))
        g_ptr_array_add (paths, g_steal_pointer (&file));
    }
}

gboolean
ink_svg_lacks_pen_file (const char *path)
{
  for (guint pen = 1; pen <= MOST_PEN_FILES; pen++)
    {
      g_autofree char *file = pen_file_of (path, pen);

      if (ink_stamp_exists (file) && ! g_file_test (file, G_FILE_TEST_EXISTS))
        return TRUE;
    }
  return FALSE;
}

static gboolean
check_pen_file (const InkDelivery *file, GError **error)
{
  const InkFileState state = ink_stamp_check (file->path, PEN);
  g_autoptr (GBytes) found = ink_file_read (file->path, NULL);
  g_autofree char   *name  = g_filename_display_name (file->path);

  return state == INK_FILE_ABSENT || state == INK_FILE_CURRENT || (found && g_bytes_equal (found, file->content)) ||
         ink_fail (error, INK_ERROR_KEPT,
                   _ ("“%s” is kept, since it is not a pen’s file as Inkpass wrote it. Move it away, or give the plot "
                      "another name."),
                   name);
}

static void
delete_pen_files (const char *path, guint first)
{
  for (guint pen = first; pen <= MOST_PEN_FILES; pen++)
    {
      g_autofree char   *file  = pen_file_of (path, pen);
      const InkFileState state = ink_stamp_check (file, PEN);

      if (state == INK_FILE_ABSENT || (state == INK_FILE_CURRENT && g_unlink (file) == 0))
        ink_stamp_remove (file);
    }
}

/* The whole drawing is the first of @documents, and is put in place last: where it is, its pens' files are too. */
static gboolean
write_all (const char *path, const GPtrArray *documents, const char *fingerprint, gboolean overwrite, GError **error)
{
  g_autoptr (GPtrArray)   paths    = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray)   contents = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autofree InkDelivery *files    = g_new (InkDelivery, documents->len);

  for (guint i = 0; i < documents->len; i++)
    {
      const guint    pen      = (i + 1) % documents->len;
      const GString *document = documents->pdata[pen];

      g_ptr_array_add (paths, pen ? pen_file_of (path, pen) : g_strdup (path));
      g_ptr_array_add (contents, g_bytes_new_static (document->str, document->len));
      files[i] = (InkDelivery) { paths->pdata[i], contents->pdata[i], pen ? PEN : fingerprint };
      if (pen && ! overwrite && ! check_pen_file (&files[i], error))
        return FALSE;
    }
  if (! ink_deliver (files, documents->len, error))
    return FALSE;
  delete_pen_files (path, documents->len);
  return TRUE;
}

gboolean
ink_svg_write_frame (const InkDrawing *drawing, const InkOutputParams *params, InkVec millimeters, const char *title,
                     const char *fingerprint, gboolean overwrite, const InkJob *job, GError **error)
{
  g_autofree char *path = ink_file_expand (params->svg), *folder = g_path_get_dirname (path);
  g_autofree char *name = g_filename_display_name (path);

  g_return_val_if_fail (*path, FALSE);
  if (! ink_output_check (params, error))
    return FALSE;
  if (! g_file_test (folder, G_FILE_TEST_IS_DIR))
    return ink_fail (error, INK_ERROR_OUTPUT,
                     _ ("The SVG file “%s” cannot be written. Choose another name or folder.\n%s"), name,
                     _ ("Its folder does not exist."));

  g_autoptr (InkPlot) plot = params->plotter ? ink_plot_new (drawing, params, millimeters, job, error) : NULL;

  if (params->plotter && ! plot)
    return FALSE;

  g_autoptr (GPtrArray) documents =
      plot ? ink_svg_plot (plot, params->pen_files, title) : g_ptr_array_new_with_free_func (ink_svg_free);

  if (! plot)
    g_ptr_array_add (documents, ink_svg_picture (drawing, millimeters, 1, title, job));
  return write_all (path, documents, fingerprint, overwrite, error);
}

gboolean
ink_svg_write (const InkDrawing *drawing, const InkOutputParams *params, InkVec millimeters, const char *title,
               const InkJob *job, GError **error)
{
  return ink_svg_write_frame (drawing, params, millimeters, title, NULL, FALSE, job, error);
}
