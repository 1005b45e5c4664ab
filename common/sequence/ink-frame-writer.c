#include "sequence/ink-frame-writer.h"

#include "base/ink-file.h"
#include "base/ink-limits.h"
#include "drawing/ink-raster.h"
#include "output/ink-deliver.h"
#include "output/ink-svg.h"

#include <errno.h>
#include <glib/gstdio.h>

#define FRAME_FORMATS INK_PICTURE_FORMATS ",svg"
#define LAYER_FORMATS "gif,xcf"
#define REEL_FORMATS LAYER_FORMATS ",webp"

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
ink_frame_writer_needs_layers (const char *output)
{
  return ! *output || ink_file_has_extension (output, LAYER_FORMATS);
}

gboolean
ink_frame_writer_takes_one (const char *output)
{
  g_autofree char *path = ink_file_expand (output);

  return ink_file_has_extension (path, FRAME_FORMATS) && ! ink_numbering_is_pattern (path);
}

gboolean
ink_frame_writer_open (InkFrameWriter *writer, InkSequence *sequence, const char *output, InkReel *layers,
                       const InkJob *job, GError **error)
{
  char            *path     = ink_file_expand (output);
  const gboolean   numbered = ink_numbering_is_pattern (path);
  g_autofree char *name = g_filename_display_name (path), *folder = g_path_get_dirname (path);

  *writer = (InkFrameWriter) { sequence, path, ! *path || (! numbered && ink_file_has_extension (path, REEL_FORMATS)),
                               .layered = ink_frame_writer_needs_layers (path) };
  writer->reel = writer->layered ? layers : ink_file_has_extension (path, "webp") ? ink_reel_new_webp () : NULL;
  if (! check_svg_settings (writer, error))
    return FALSE;
  if (! *path)
    return TRUE;
  if (! ink_file_has_extension (path, FRAME_FORMATS "," REEL_FORMATS) ||
      ! (writer->gathers || numbered || ink_sequence_frames (sequence)->len < 2))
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
  if (writer->reel && *writer->output)
    writer->reel->take (writer->reel, NULL, NULL);
  if (! writer->layered)
    g_clear_pointer (&writer->reel, g_free);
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

/* Takes over @taken, which is NULL after a failure. */
static gboolean
save (const InkFrameWriter *writer, const char *path, GBytes *taken, const char *fingerprint, GError **error)
{
  g_autoptr (GBytes) content = taken;

  return content && may_write (writer, path, fingerprint, error) &&
         ink_deliver (&(InkDelivery) { path, content, fingerprint }, 1, error);
}

static GBytes *
take_reel (InkFrameWriter *writer, const char *path, GError **error)
{
  writer->size = (InkRect) { 0 };
  return writer->reel->take (writer->reel, path, error);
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
  if (writer->size.width && (writer->size.width != view.rect.width || writer->size.height != view.rect.height))
    return ink_fail (error, INK_ERROR_INPUT, _ ("It has another size than the frames before it. Render it again."));

  g_autofree guint8 *pixels  = ink_raster_all (drawing, view, job);
  const InkPicture   picture = {
    pixels, view.rect.width, view.rect.height, 4, { INK_DOTS_PER_INCH / drawing->pixel_aspect, INK_DOTS_PER_INCH }
  };

  if (! writer->reel)
    return save (writer, path, ink_encode (picture, path, error), fingerprint, error);
  if (! writer->reel->add (writer->reel, frame, &picture, error))
    return FALSE;
  writer->size = view.rect;
  return writer->gathers || save (writer, path, take_reel (writer, path, error), fingerprint, error);
}

gboolean
ink_frame_writer_save (InkFrameWriter *writer, const char *fingerprint, GError **error)
{
  return save (writer, writer->output, take_reel (writer, writer->output, error), fingerprint, error);
}
