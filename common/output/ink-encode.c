#include "output/ink-encode.h"

#include "base/ink-error.h"
#include "base/ink-file.h"
#include "base/ink-srgb.h"
#include "output/ink-deliver.h"
#include "output/ink-encode-tiff.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <openexr.h>
#include <png.h>
#include <stb_image_write.h>

#define PNG_EFFORT 2
#define JPEG_QUALITY "95"
#define INCHES_PER_METER 39.37008f

static guint8 *
row_of (const InkPicture *picture, int y)
{
  return picture->pixels + (gsize) y * picture->width * picture->channels;
}

static void
append_png (png_structp png, png_bytep data, size_t length)
{
  g_byte_array_append (png_get_io_ptr (png), data, length);
}

/* One filter packs a drawing as well as a choice for each row. Writing a checked size to memory cannot fail. */
static void
write_png (const InkPicture *picture, GByteArray *content)
{
  png_structp png  = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop   info = png_create_info_struct (png);

  png_set_write_fn (png, content, append_png, NULL);
  png_set_IHDR (png, info, picture->width, picture->height, 8,
                picture->channels == 4 ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_pHYs (png, info, lroundf (picture->dpi.x * INCHES_PER_METER), lroundf (picture->dpi.y * INCHES_PER_METER),
                PNG_RESOLUTION_METER);
  png_set_filter (png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_SUB);
  png_set_compression_level (png, PNG_EFFORT);
  png_write_info (png, info);
  for (int y = 0; y < picture->height; y++)
    png_write_row (png, row_of (picture, y));
  png_write_end (png, NULL);
  png_destroy_write_struct (&png, &info);
}

static void
append_tga (void *content, void *data, int length)
{
  g_byte_array_append (content, data, length);
}

static int64_t
put_exr (G_GNUC_UNUSED exr_const_context_t context, void *data, const void *bytes, uint64_t length, uint64_t offset,
         G_GNUC_UNUSED exr_stream_error_func_ptr_t report)
{
  GByteArray *content = data;

  g_byte_array_set_size (content, MAX (content->len, offset + length));
  memcpy (content->data + offset, bytes, length);
  return (int64_t) length;
}

/* OpenEXR holds linear light that is multiplied by alpha. Its channels are in the order of the alphabet. */
static gboolean
write_exr_chunk (exr_context_t file, const InkPicture *picture, int top, const float *light)
{
  exr_encode_pipeline_t encoder = EXR_ENCODE_PIPELINE_INITIALIZER;
  exr_chunk_info_t      chunk;

  if (exr_write_scanline_chunk_info (file, 0, top, &chunk) || exr_encoding_initialize (file, 0, &chunk, &encoder))
    return FALSE;

  const gsize       count  = (gsize) chunk.width * chunk.height;
  g_autofree float *values = g_new0 (float, 4 * count);
  const guint8     *pixel  = row_of (picture, top);

  for (gsize i = 0; i < count; i++, pixel += picture->channels)
    {
      values[i] = picture->channels == 4 ? pixel[3] / 255.0f : 1;
      for (int c = 0; c < 3; c++)
        values[(3 - c) * count + i] = light[pixel[c]] * values[i];
    }
  for (int c = 0; c < 4; c++)
    {
      encoder.channels[c].encode_from_ptr        = (const uint8_t *) (values + c * count);
      encoder.channels[c].user_data_type         = EXR_PIXEL_FLOAT;
      encoder.channels[c].user_bytes_per_element = sizeof (float);
      encoder.channels[c].user_pixel_stride      = sizeof (float);
      encoder.channels[c].user_line_stride       = chunk.width * (int) sizeof (float);
    }

  const gboolean failed =
      exr_encoding_choose_default_routines (file, 0, &encoder) || exr_encoding_run (file, 0, &encoder);

  exr_encoding_destroy (file, &encoder);
  return ! failed;
}

static gboolean
write_exr (const InkPicture *picture, GByteArray *content)
{
  exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
  exr_context_t             file    = NULL;
  int                       part, lines = 1;
  float                     light[256];

  for (int i = 0; i < 256; i++)
    light[i] = ink_srgb_decode (i / 255.0f);
  options.user_data = content;
  options.write_fn  = put_exr;

  gboolean sound =
      ! exr_start_write (&file, "frame", EXR_WRITE_FILE_DIRECTLY, &options) &&
      ! exr_add_part (file, NULL, EXR_STORAGE_SCANLINE, &part) &&
      ! exr_initialize_required_attr_simple (file, 0, picture->width, picture->height, EXR_COMPRESSION_ZIP) &&
      ! exr_set_pixel_aspect_ratio (file, 0, picture->dpi.y / picture->dpi.x);

  for (const char *name = "ABGR"; sound && *name; name++)
    sound = ! exr_add_channel (file, 0, (char[]) { *name, 0 }, EXR_PIXEL_HALF, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
  sound = sound && ! exr_write_header (file) && ! exr_get_scanlines_per_chunk (file, 0, &lines);
  for (int top = 0; sound && top < picture->height; top += lines)
    sound = write_exr_chunk (file, picture, top, light);
  return ! exr_finish (&file) && sound;
}

static void
lay_on_white (const InkPicture *picture)
{
  for (guint8 *pixel = picture->pixels; picture->channels == 4 && pixel < row_of (picture, picture->height); pixel += 4)
    for (int c = 0; c < 3; c++)
      pixel[c] = 255 - ((255 - pixel[c]) * pixel[3] + 127) / 255;
}

static gboolean
write_jpeg (const InkPicture *picture, GByteArray *content, GError **error)
{
  g_autoptr (GdkPixbuf) pixbuf =
      gdk_pixbuf_new_from_data (picture->pixels, GDK_COLORSPACE_RGB, picture->channels == 4, 8, picture->width,
                                picture->height, picture->channels * picture->width, NULL, NULL);
  g_autofree char *across = g_strdup_printf ("%ld", MAX (lroundf (picture->dpi.x), 1)),
                  *down = g_strdup_printf ("%ld", MAX (lroundf (picture->dpi.y), 1)), *data = NULL;
  gsize length;

  lay_on_white (picture);
  return gdk_pixbuf_save_to_buffer (pixbuf, &data, &length, "jpeg", error, "quality", JPEG_QUALITY, "x-dpi", across,
                                    "y-dpi", down, NULL) &&
         g_byte_array_append (content, (const guint8 *) data, length);
}

GBytes *
ink_encode (InkPicture picture, const char *path, GError **error)
{
  g_autoptr (GByteArray) content = g_byte_array_new ();
  g_autoptr (GError)     cause   = NULL;
  gboolean               sound   = TRUE;

  if (ink_file_has_extension (path, "png"))
    write_png (&picture, content);
  else if (ink_file_has_extension (path, "tga"))
    sound =
        stbi_write_tga_to_func (append_tga, content, picture.width, picture.height, picture.channels, picture.pixels);
  else if (ink_file_has_extension (path, "tif,tiff"))
    return ink_encode_tiff (&picture, path, error);
  else if (ink_file_has_extension (path, "exr"))
    sound = write_exr (&picture, content);
  else
    sound = write_jpeg (&picture, content, &cause);
  if (! sound)
    ink_deliver_fail (path, cause ? cause->message : _ ("its pixels cannot be packed"), error);
  return sound ? g_byte_array_free_to_bytes (g_steal_pointer (&content)) : NULL;
}
