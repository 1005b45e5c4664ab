#include "sequence/ink-encode.h"

#include "base/ink-file.h"
#include "output/ink-deliver.h"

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

/* A TIFF records the path that it was exported to, and the output's may hold a patient's name. So this one says
 * nothing. */
GBytes *
ink_encode_image (GimpImage *image, const char *path, GError **error)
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
