#include "sources/passes/ink-loose.h"

#include "base/ink-file.h"
#include "base/ink-limits.h"
#include "sources/passes/ink-decoded.h"
#include "sources/passes/ink-icc.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef gboolean (*Decoder) (const char *path, const char *name, InkDecoded *picture, GError **error);

static gboolean
decode_pixbuf (const char *path, const char *name, InkDecoded *picture, GError **error)
{
  int width, height;

  if (! gdk_pixbuf_get_file_info (path, &width, &height) ||
      ! ink_limits_check (name, width, height, INK_DECODED_BYTES, error))
    return FALSE;

  g_autoptr (GdkPixbuf) stored  = gdk_pixbuf_new_from_file (path, NULL),
                        upright = stored ? gdk_pixbuf_apply_embedded_orientation (stored) : NULL;

  if (! upright)
    return FALSE;

  const char *profile = gdk_pixbuf_get_option (stored, "icc-profile");
  gsize       length  = 0;
  guchar     *icc     = profile ? g_base64_decode (profile, &length) : NULL;
  InkPlane   *plane   = ink_plane_new (gdk_pixbuf_get_width (upright), gdk_pixbuf_get_height (upright),
                                       gdk_pixbuf_get_n_channels (upright));

  for (int y = 0; y < plane->height; y++)
    {
      const guint8 *row = gdk_pixbuf_read_pixels (upright) + (gsize) y * gdk_pixbuf_get_rowstride (upright);

      for (int i = 0; i < plane->width * plane->channels; i++)
        ink_plane_at (plane, 0, y)[i] = row[i] / 255.0f;
    }
  *picture = (InkDecoded) { plane, icc ? g_bytes_new_take (icc, length) : NULL };
  return TRUE;
}

static gboolean
starts_with (GBytes *bytes, const char *magic)
{
  const void *start = g_bytes_get_region (bytes, strlen (magic), 0, 1);

  return start && memcmp (start, magic, strlen (magic)) == 0;
}

/* A camera's raw file begins like a TIFF, and a TGA has no mark at all, so those go by their names. */
static Decoder
decoder_of (const char *path)
{
  g_autoptr (GBytes) bytes = ink_file_read (path, NULL);

  if (! bytes)
    return NULL;
  if (starts_with (bytes, "\x89PNG"))
    return ink_decode_png;
#ifdef HAVE_TIFF
  if (ink_file_has_extension (path, "tif,tiff") && (starts_with (bytes, "II") || starts_with (bytes, "MM")))
    return ink_decode_knows_tiff (path) ? ink_decode_tiff : NULL;
#endif
  return starts_with (bytes, "\xff\xd8\xff") ||
                 (ink_file_has_extension (path, "tga,bmp") && gdk_pixbuf_get_file_info (path, NULL, NULL))
             ? decode_pixbuf
             : NULL;
}

gboolean
ink_loose_is_known (const char *path)
{
  return decoder_of (path) != NULL;
}

static gboolean
is_gray_and_opaque (const InkPlane *plane)
{
  const int channels = plane->channels;

  for (const float *pixel = plane->data; pixel < ink_plane_at (plane, 0, plane->height); pixel += channels)
    if ((channels > 2 && (islessgreater (pixel[0], pixel[1]) || islessgreater (pixel[0], pixel[2]))) ||
        (channels % 2 == 0 && pixel[channels - 1] < 1))
      return FALSE;
  return TRUE;
}

InkFound *
ink_loose_take (const char *path, InkPlane *plane)
{
  g_autoptr (InkPlane) taken = plane;
  g_autofree char     *name  = g_filename_display_basename (path);
  InkFound            *found =
      ink_found_new (path, name, is_gray_and_opaque (taken) ? ink_plane_channel (taken, 0) : ink_plane_ref (taken));

  ink_found_recognize (found, TRUE);
  return found;
}

/* Decoders fill in what a cut-off file lacks. */
InkFound *
ink_loose_read (const char *path, GError **error)
{
  g_autoptr (GBytes) bytes   = ink_file_read (path, error);
  g_autoptr (GError) cause   = NULL;
  g_autofree char   *name    = g_filename_display_basename (path);
  const Decoder      decode  = decoder_of (path);
  const gboolean     is_cut  = bytes && ink_file_is_cut_picture (bytes);
  InkDecoded         picture = { NULL };

  if (bytes && ! is_cut && decode && decode (path, name, &picture, &cause))
    {
      InkFound *found = ink_loose_take (path, picture.plane);

      found->profile = picture.profile;
      found->linear  = ink_icc_is_linear (picture.profile);
      found->light   = found->linear && picture.floating;
      return found;
    }
  if (cause)
    g_propagate_error (error, g_steal_pointer (&cause));
  else if (bytes)
    ink_fail (error, INK_ERROR_INPUT, _ ("“%s” is cut off or damaged (%s). Render or copy it again."), name,
              is_cut ? _ ("its end is missing") : _ ("its pixels cannot be unpacked"));
  return NULL;
}
