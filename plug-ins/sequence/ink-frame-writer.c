#include "sequence/ink-frame-writer.h"

#include "base/ink-file.h"
#include "base/ink-limits.h"
#include "dialog/ink-pictures.h"
#include "image/ink-layers.h"
#include "output/ink-deliver.h"
#include "output/ink-svg.h"
#include "sequence/ink-encode.h"

#include <errno.h>
#include <glib/gstdio.h>

#define FRAME_FORMATS "png,tga,tif,tiff,exr,svg,jpg,jpeg"
#define REEL_FORMATS "gif,webp,xcf"

/* GIMP's own resolution for a new image. */
#define MILLIMETERS (25.4f / INK_DOTS_PER_INCH)

static const InkOutputParams *
output_params (const InkFrameWriter *writer)
{
  return &((const InkCommonParams *) ink_sequence_settings (writer->sequence)->values)->output;
}

static gboolean
overwrites (const InkFrameWriter *writer)
{
  return ink_sequence_params (writer->sequence)->overwrite;
}

/* Those of all parts, so that no part draws where another would refuse. */
static GPtrArray *
list_files (const InkFrameWriter *writer)
{
  const GArray *frames = ink_sequence_all_frames (writer->sequence);
  GPtrArray    *paths  = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < (ink_numbering_is_pattern (writer->output) ? frames->len : 1); i++)
    {
      char *path = ink_numbering_fill (writer->output, g_array_index (frames, int, i));

      g_ptr_array_add (paths, path);
      if (ink_file_has_extension (path, "svg"))
        ink_svg_list_pen_files (path, output_params (writer), paths);
    }
  return paths;
}

static gboolean
spares_inputs (const InkFrameWriter *writer, const InkJob *job, GError **error)
{
  g_autoptr (GPtrArray) paths    = list_files (writer);
  gboolean              thorough = overwrites (writer), spared = TRUE;

  for (guint i = 0; i < paths->len && ! thorough; i++)
    thorough = g_file_test (paths->pdata[i], G_FILE_TEST_EXISTS) && ! ink_stamp_exists (paths->pdata[i]);

  g_autoptr (InkGuard) guard = ink_sequence_guard (writer->sequence, thorough, job);

  for (guint i = 0; i < paths->len && spared; i++)
    spared = ink_guard_check (guard, paths->pdata[i], error);
  return spared;
}

static gboolean
check_svg_settings (const InkFrameWriter *writer, GError **error)
{
  const InkOutputParams *params = output_params (writer);

  if (params->plotter && ! ink_file_has_extension (writer->output, "svg"))
    return ink_fail (
        error, INK_ERROR_SETTINGS,
        _ ("“plotter” is on, but the output is not SVG. Name files such as plot-####.svg, or turn “plotter” off."));
  if (! *params->svg)
    return TRUE;
  if (! ink_output_check (params, error))
    return FALSE;
  g_message ("%s", _ ("“svg” has no effect on a sequence. For SVG files, name an output such as ink-####.svg."));
  return TRUE;
}

gboolean
ink_frame_writer_open (InkFrameWriter *writer, InkSequence *sequence, const char *output, const InkJob *job,
                       GError **error)
{
  char            *path     = ink_file_expand (output);
  const gboolean   numbered = ink_numbering_is_pattern (path);
  g_autofree char *name = g_filename_display_name (path), *folder = g_path_get_dirname (path);

  *writer = (InkFrameWriter) { sequence, path, ! *path || (! numbered && ink_file_has_extension (path, REEL_FORMATS)) };
  if (! check_svg_settings (writer, error))
    return FALSE;
  if (! *path)
    return TRUE;
  if (! ink_file_has_extension (path, FRAME_FORMATS "," REEL_FORMATS) ||
      ! (writer->layered || numbered || ink_sequence_frames (sequence)->len < 2))
    return ink_fail (error, INK_ERROR_OUTPUT,
                     _ ("The output “%s” cannot hold these frames. Name PNG, TGA, TIFF, EXR, JPEG or SVG files with "
                        "#### for the number; or one GIF, WebP or XCF file."),
                     name);
  return (g_mkdir_with_parents (folder, 0777) == 0 || ink_deliver_fail (path, g_strerror (errno), error)) &&
         spares_inputs (writer, job, error);
}

void
ink_frame_writer_clear (InkFrameWriter *writer)
{
  g_clear_pointer (&writer->output, g_free);
}

InkFileState
ink_frame_writer_state (const InkFrameWriter *writer, const char *path, const char *fingerprint)
{
  const InkFileState state = ink_stamp_check (path, fingerprint);

  return state == INK_FILE_CURRENT && output_params (writer)->plotter && ink_svg_lacks_pen_file (path) ? INK_FILE_STALE
                                                                                                       : state;
}

/* Drawing takes time, in which the file may have changed. */
static gboolean
may_write (const InkFrameWriter *writer, const char *path, const char *fingerprint, GError **error)
{
  return overwrites (writer) || ink_deliver_check (path, ink_stamp_check (path, fingerprint), error);
}

static GBytes *
encode_png (GdkPixbuf *picture, float pixel_aspect, GError **error)
{
  g_autofree char *across = g_strdup_printf ("%ld", lroundf (INK_DOTS_PER_INCH / pixel_aspect));
  char            *data;
  gsize            size;

  return gdk_pixbuf_save_to_buffer (picture, &data, &size, "png", error, "compression", "2", "x-dpi", across, "y-dpi",
                                    G_STRINGIFY (INK_DOTS_PER_INCH), NULL)
             ? g_bytes_new_take (data, size)
             : NULL;
}

/* Takes over @taken, which is NULL after a failure. */
static gboolean
save (const InkFrameWriter *writer, const char *path, GBytes *taken, const char *fingerprint, GError **error)
{
  g_autoptr (GBytes) content = taken;

  return content && may_write (writer, path, fingerprint, error) &&
         ink_deliver (&(InkDelivery) { path, content, fingerprint }, 1, error);
}

static void
add_layer (GimpImage **image, int frame, const GdkPixbuf *picture, float pixel_aspect)
{
  /* GIMP's playback and exporters read the time and the disposal from the name. */
  g_autofree char *title = g_strdup_printf (_ ("Frame %d"), frame),
                  *name  = g_strconcat (title, " (40ms)(replace)", NULL);

  if (! *image)
    {
      *image = gimp_image_new (gdk_pixbuf_get_width (picture), gdk_pixbuf_get_height (picture), GIMP_RGB);
      gimp_image_undo_disable (*image);
      gimp_image_set_resolution (*image, INK_DOTS_PER_INCH / pixel_aspect, INK_DOTS_PER_INCH);
    }

  GimpLayer *layer = ink_layers_new (*image, name);

  ink_layers_write_rows (layer, 0, gdk_pixbuf_get_height (picture), gdk_pixbuf_read_pixels (picture), NULL);
  gimp_image_insert_layer (*image, layer, NULL, 0);
}

gboolean
ink_frame_writer_add (InkFrameWriter *writer, int frame, const InkDrawing *drawing, const char *fingerprint,
                      const InkJob *job, GError **error)
{
  InkOutputParams  params = *output_params (writer);
  g_autofree char *path = params.svg = ink_numbering_fill (writer->output, frame),
                  *name              = g_filename_display_basename (path);
  const InkView view                 = ink_view_whole (drawing, params.enlarge);

  if (ink_file_has_extension (path, "svg"))
    {
      g_autofree char *title = g_strdup_printf (_ ("Frame %d"), frame);

      return may_write (writer, path, fingerprint, error) &&
             ink_svg_write_frame (
                 drawing, &params,
                 (InkVec) { MILLIMETERS * drawing->width * drawing->pixel_aspect, MILLIMETERS * drawing->height },
                 title, fingerprint, overwrites (writer), job, error);
    }
  if (! ink_limits_check (name, view.rect.width, view.rect.height, 8, error))
    return FALSE;
  if (writer->image && (gimp_image_get_width (writer->image) != view.rect.width ||
                        gimp_image_get_height (writer->image) != view.rect.height))
    return ink_fail (error, INK_ERROR_INPUT, _ ("It has another size than the frames before it. Render it again."));

  g_autoptr (GdkPixbuf) picture = ink_picture_of_drawing (drawing, view, job);
  GimpImage            *single  = NULL;

  if (writer->layered || ! ink_file_has_extension (path, "png"))
    add_layer (writer->layered ? &writer->image : &single, frame, picture, drawing->pixel_aspect);

  const gboolean done = writer->layered || save (writer, path,
                                                 single ? ink_encode_image (single, path, error)
                                                        : encode_png (picture, drawing->pixel_aspect, error),
                                                 fingerprint, error);

  if (single)
    gimp_image_delete (single);
  return done;
}

gboolean
ink_frame_writer_save (const InkFrameWriter *writer, const char *fingerprint, GError **error)
{
  return save (writer, writer->output, ink_encode_image (writer->image, writer->output, error), fingerprint, error);
}
