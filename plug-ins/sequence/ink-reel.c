#include "sequence/ink-reel.h"

#include "base/ink-error.h"
#include "base/ink-file.h"
#include "base/ink-limits.h"
#include "dialog/ink-pictures.h"
#include "image/ink-pixels.h"
#include "output/ink-svg.h"
#include "sequence/ink-numbering.h"

#include <errno.h>
#include <glib/gstdio.h>

#define FRAME_FORMATS "png,tga,tif,tiff,exr,svg,jpg,jpeg"
#define REEL_FORMATS "gif,webp,xcf"

/* GIMP's own resolution for a new image. */
#define MILLIMETERS (25.4f / 300)

static char *
identity_of (const char *path)
{
  g_autoptr (GFile)     file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL);

  return info ? g_file_info_get_attribute_as_string (info, G_FILE_ATTRIBUTE_ID_FILE) : g_file_get_path (file);
}

static gboolean
spares_inputs (const InkReel *reel, GError **error)
{
  const GArray          *frames     = ink_sequence_frames (reel->sequence);
  g_autoptr (GPtrArray)  inputs     = ink_sequence_inputs (reel->sequence);
  g_autoptr (GHashTable) identities = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < inputs->len; i++)
    g_hash_table_add (identities, identity_of (inputs->pdata[i]));
  for (guint i = 0; i < frames->len; i++)
    {
      g_autofree char *path     = ink_numbering_fill (reel->output, g_array_index (frames, int, i));
      g_autofree char *identity = identity_of (path), *name = g_filename_display_name (path);

      if (g_hash_table_contains (identities, identity))
        return ink_fail (
            error, INK_ERROR_OUTPUT,
            _ ("The output “%s” is also an input, and would be overwritten. Choose another name or folder."), name);
    }
  return TRUE;
}

static gboolean
fail_to_write (const char *path, const char *cause, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  return ink_fail (error, INK_ERROR_OUTPUT,
                   _ ("“%s” cannot be written: %s. Check the folder and the space on its disk."), name, cause);
}

gboolean
ink_reel_open (InkReel *reel, const InkSequence *sequence, const char *output, GError **error)
{
  const gboolean   numbered = ink_numbering_is_pattern (output);
  g_autofree char *name = g_filename_display_name (output), *folder = g_path_get_dirname (output);

  *reel = (InkReel) { sequence, output, ! *output || (! numbered && ink_file_has_extension (output, REEL_FORMATS)) };
  if (! *output)
    return TRUE;
  if (! ink_file_has_extension (output, FRAME_FORMATS "," REEL_FORMATS) ||
      ! (reel->layered || numbered || ink_sequence_frames (sequence)->len < 2))
    return ink_fail (error, INK_ERROR_OUTPUT,
                     _ ("The output “%s” cannot hold these frames. Name PNG, TGA, TIFF, EXR, JPEG or SVG files with "
                        "#### for the number; or one GIF, WebP or XCF file."),
                     name);
  return spares_inputs (reel, error) &&
         (g_mkdir_with_parents (folder, 0777) == 0 || fail_to_write (output, g_strerror (errno), error));
}

static gboolean
export_image (GimpImage *image, GFile *file, const char *like)
{
  const gboolean is_gif = ink_file_has_extension (like, "gif");
  GimpProcedure *animator =
      is_gif || ink_file_has_extension (like, "webp")
          ? gimp_pdb_lookup_procedure (gimp_get_pdb (), is_gif ? "file-gif-export" : "file-webp-export")
          : NULL;

  if (! animator)
    return gimp_file_save (GIMP_RUN_NONINTERACTIVE, image, file, NULL);

  GimpValueArray *result = gimp_procedure_run (animator, "run-mode", GIMP_RUN_NONINTERACTIVE, "image", image, "file",
                                               file, is_gif ? "as-animation" : "animation", TRUE, NULL);
  const gboolean  done   = GIMP_VALUES_GET_ENUM (result, 0) == GIMP_PDB_SUCCESS;

  gimp_value_array_unref (result);
  return done;
}

/* GIMP's TGA, EXR and WebP exporters do not notice a full disk. A file that one has cut off cannot grow by a byte. */
static gboolean
had_room (GFile *file, GError **error)
{
  g_autoptr (GFileIOStream) stream = g_file_open_readwrite (file, NULL, error);
  GSeekable                *end    = G_SEEKABLE (stream);

  return stream && g_seekable_seek (end, 0, G_SEEK_END, NULL, error) &&
         g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (stream)), "", 1, NULL, NULL, error) &&
         g_seekable_truncate (end, g_seekable_tell (end) - 1, NULL, error);
}

/* Under another name first, in the folder of the stamps. With no @image, @picture is written as a PNG. */
static gboolean
save (const char *path, GimpImage *image, GdkPixbuf *picture, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path), *base = g_path_get_basename (path);
  g_autofree char *hidden  = g_build_filename (folder, ".inkpass", NULL),
                  *name    = g_strdup_printf ("%08x-%s", g_random_int (), base);
  g_autoptr (GFile)  file  = g_file_new_build_filename (hidden, name, NULL);
  g_autoptr (GError) cause = NULL;

  if (g_mkdir_with_parents (hidden, 0777) != 0)
    return fail_to_write (path, g_strerror (errno), error);

  const gboolean written =
      image ? export_image (image, file, path) && had_room (file, &cause)
            : gdk_pixbuf_save (picture, g_file_peek_path (file), "png", &cause, "compression", "2", NULL);

  if (written && g_rename (g_file_peek_path (file), path) == 0)
    return TRUE;
  fail_to_write (path,
                 written ? g_strerror (errno)
                 : cause ? cause->message
                         : gimp_pdb_get_last_error (gimp_get_pdb ()),
                 error);
  g_file_delete (file, NULL, NULL);
  return FALSE;
}

static void
add_layer (GimpImage **image, int frame, const GdkPixbuf *picture)
{
  /* GIMP's playback and exporters read the time and the disposal from the name. */
  g_autofree char *title = g_strdup_printf (_ ("Frame %d"), frame),
                  *name  = g_strconcat (title, " (40ms)(replace)", NULL);

  if (! *image)
    {
      *image = gimp_image_new (gdk_pixbuf_get_width (picture), gdk_pixbuf_get_height (picture), GIMP_RGB);
      gimp_image_undo_disable (*image);
    }

  GimpLayer *layer = ink_pixels_new_layer (*image, name);

  ink_pixels_write_rows (layer, 0, gdk_pixbuf_get_height (picture), gdk_pixbuf_read_pixels (picture));
  gimp_image_insert_layer (*image, layer, NULL, 0);
}

gboolean
ink_reel_add (InkReel *reel, int frame, const InkDrawing *drawing, const InkJob *job, GError **error)
{
  InkOutputParams  params = ((const InkCommonParams *) ink_sequence_settings (reel->sequence)->values)->output;
  g_autofree char *path = params.svg = ink_numbering_fill (reel->output, frame),
                  *name              = g_filename_display_basename (path);
  const InkView view                 = ink_view_whole (drawing, params.enlarge);

  if (ink_file_has_extension (path, "svg"))
    return ink_svg_write (drawing, &params, (InkVec) { MILLIMETERS * drawing->width, MILLIMETERS * drawing->height },
                          name, job, error);
  if (! ink_limits_check (name, view.rect.width, view.rect.height, 8, error))
    return FALSE;
  if (reel->image && (gimp_image_get_width (reel->image) != view.rect.width ||
                      gimp_image_get_height (reel->image) != view.rect.height))
    return ink_fail (error, INK_ERROR_INPUT, _ ("It has another size than the frames before it. Render it again."));

  g_autoptr (GdkPixbuf) picture = ink_picture_of_drawing (drawing, view, job);
  GimpImage            *single  = NULL;

  if (reel->layered || ! ink_file_has_extension (path, "png"))
    add_layer (reel->layered ? &reel->image : &single, frame, picture);

  const gboolean done = reel->layered || save (path, single, picture, error);

  if (single)
    gimp_image_delete (single);
  return done;
}

gboolean
ink_reel_close (InkReel *reel, GError **error)
{
  if (! reel->image)
    return TRUE;
  gimp_image_undo_enable (reel->image);
  if (! *reel->output)
    return TRUE;

  const gboolean saved = save (reel->output, reel->image, NULL, error);

  gimp_image_delete (g_steal_pointer (&reel->image));
  return saved;
}
