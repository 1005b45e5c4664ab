#include "sequence/ink-layer-reel.h"

#include "base/ink-error.h"
#include "base/ink-file.h"
#include "image/ink-layers.h"
#include "output/ink-deliver.h"

static gboolean
add (InkReel *base, int frame, const InkPicture *picture, G_GNUC_UNUSED GError **error)
{
  InkLayerReel *reel = (InkLayerReel *) base;
  /* GIMP's playback and exporters read the time and the disposal from the name. */
  g_autofree char *title = g_strdup_printf (_ ("Frame %d"), frame),
                  *name  = g_strdup_printf ("%s (%dms)(replace)", title, 1000 / INK_FRAMES_A_SECOND);

  if (! reel->image)
    {
      reel->image = gimp_image_new (picture->width, picture->height, GIMP_RGB);
      gimp_image_undo_disable (reel->image);
      gimp_image_set_resolution (reel->image, picture->dpi.x, picture->dpi.y);
    }

  GimpLayer *layer = ink_layers_new (reel->image, name);

  ink_layers_write_rows (layer, 0, picture->height, picture->pixels, NULL);
  gimp_image_insert_layer (reel->image, layer, NULL, 0);
  return TRUE;
}

static gboolean
export_image (GimpImage *image, GFile *file, const char *like)
{
  GimpProcedure *animator =
      ink_file_has_extension (like, "gif") ? gimp_pdb_lookup_procedure (gimp_get_pdb (), "file-gif-export") : NULL;

  if (! animator)
    return gimp_file_save (GIMP_RUN_NONINTERACTIVE, image, file, NULL);

  GimpValueArray *result = gimp_procedure_run (animator, "run-mode", GIMP_RUN_NONINTERACTIVE, "image", image, "file",
                                               file, "as-animation", TRUE, NULL);
  const gboolean  done   = GIMP_VALUES_GET_ENUM (result, 0) == GIMP_PDB_SUCCESS;

  gimp_value_array_unref (result);
  return done;
}

/* Not every exporter of GIMP's notices a full disk. A file that one has cut off cannot grow by a byte. */
static gboolean
had_room (GFile *file, GError **error)
{
  g_autoptr (GFileIOStream) stream = g_file_open_readwrite (file, NULL, error);
  GSeekable                *end    = G_SEEKABLE (stream);

  return stream && g_seekable_seek (end, 0, G_SEEK_END, NULL, error) &&
         g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (stream)), "", 1, NULL, NULL, error) &&
         g_seekable_truncate (end, g_seekable_tell (end) - 1, NULL, error);
}

/* An exporter may record its path, and the output's may hold a patient's name. So this one says nothing. */
static GBytes *
encode (GimpImage *image, const char *path, GError **error)
{
  g_autofree char          *pattern = g_strconcat ("inkpass-XXXXXX", strrchr (path, '.'), NULL);
  g_autoptr (GError)        cause   = NULL;
  g_autoptr (GFileIOStream) stream  = NULL;
  g_autoptr (GFile)         file    = g_file_new_tmp (pattern, &stream, &cause);

  g_clear_object (&stream);

  GBytes *content = file && export_image (image, file, path) && had_room (file, &cause)
                        ? g_file_load_bytes (file, NULL, NULL, &cause)
                        : NULL;

  if (! content)
    ink_deliver_fail (path, cause ? cause->message : gimp_pdb_get_last_error (gimp_get_pdb ()), error);
  if (file)
    g_file_delete (file, NULL, NULL);
  return content;
}

static GBytes *
take (InkReel *base, const char *path, GError **error)
{
  InkLayerReel *reel    = (InkLayerReel *) base;
  GBytes       *content = path ? encode (reel->image, path, error) : NULL;

  g_clear_pointer (&reel->image, gimp_image_delete);
  return content;
}

InkLayerReel
ink_layer_reel (void)
{
  return (InkLayerReel) { { add, take } };
}
