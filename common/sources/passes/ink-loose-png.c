#include "sources/passes/ink-decoded.h"

#include "base/ink-file.h"
#include "base/ink-limits.h"
#include "sources/passes/ink-icc.h"

#include <png.h>

/* Of a file that gives its primaries alone. */
#define USUAL_GAMMA 2.2

typedef struct
{
  const guint8 *data;
  gsize         left;
  guint8       *samples;
} Reading;

static void
take_bytes (png_structp png, png_bytep to, size_t count)
{
  Reading *reading = png_get_io_ptr (png);

  if (count > reading->left)
    png_longjmp (png, 1);
  memcpy (to, reading->data, count);
  reading->data += count;
  reading->left -= count;
}

static void
give_up (png_structp png, G_GNUC_UNUSED png_const_charp message)
{
  png_longjmp (png, 1);
}

static void
keep_quiet (G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED png_const_charp message)
{
}

static GBytes *
find_profile (png_structp png, png_infop info)
{
  png_charp   name;
  png_bytep   profile;
  png_uint_32 length;
  double      inverse = 1 / USUAL_GAMMA, xy[4][2] = { { 0 } };

  if (png_get_iCCP (png, info, &name, NULL, &profile, &length))
    return g_bytes_new (profile, length);
  if (png_get_valid (png, info, PNG_INFO_sRGB) || ! png_get_valid (png, info, PNG_INFO_gAMA | PNG_INFO_cHRM))
    return NULL;
  png_get_gAMA (png, info, &inverse);
  png_get_cHRM (png, info, &xy[3][0], &xy[3][1], &xy[0][0], &xy[0][1], &xy[1][0], &xy[1][1], &xy[2][0], &xy[2][1]);

  InkPrimaries primaries = ink_primaries_called ("sRGB");

  for (int i = 0; i < 8 && xy[3][1] > 0; i++)
    primaries.xy[i / 2][i % 2] = (float) xy[i / 2][i % 2];
  return ink_icc_new (&primaries, 1 / inverse);
}

/* PNG puts the high byte first. */
INK_HOT static void
scale_samples (const guint8 *restrict samples, gsize count, int bits, float *restrict values)
{
  for (gsize i = 0; bits == 8 && i < count; i++)
    values[i] = samples[i] / 255.0f;
  for (gsize i = 0; bits == 16 && i < count; i++)
    values[i] = (samples[2 * i] << 8 | samples[2 * i + 1]) / 65535.0f;
}

/* The library jumps out of this if the file is damaged. */
static gboolean
read_all (png_structp png, png_infop info, Reading *reading, const char *name, InkDecoded *picture, GError **error)
{
  png_set_read_fn (png, reading, take_bytes);
  png_set_user_limits (png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_read_info (png, info);

  const int width = (int) png_get_image_width (png, info), height = (int) png_get_image_height (png, info);

  if (! ink_limits_check (name, width, height, INK_DECODED_BYTES, error))
    return FALSE;
  png_set_expand (png);

  const int rounds = png_set_interlace_handling (png);

  png_read_update_info (png, info);

  const gsize stride = png_get_rowbytes (png, info);

  reading->samples = g_malloc0_n (height, stride);
  for (int row = 0; row < rounds * height; row++)
    png_read_row (png, reading->samples + row % height * stride, NULL);
  picture->plane   = ink_plane_new (width, height, png_get_channels (png, info));
  picture->profile = find_profile (png, info);
  scale_samples (reading->samples, ink_plane_pixels (picture->plane) * picture->plane->channels,
                 png_get_bit_depth (png, info), picture->plane->data);
  return TRUE;
}

static gboolean
read_or_fail (png_structp png, png_infop info, Reading *reading, const char *name, InkDecoded *picture, GError **error)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;
  return read_all (png, info, reading, name, picture, error);
}

gboolean
ink_decode_png (const char *path, const char *name, InkDecoded *picture, GError **error)
{
  g_autoptr (GBytes) bytes = ink_file_read (path, error);

  if (! bytes)
    return FALSE;

  Reading        reading = { g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };
  png_structp    png     = png_create_read_struct (PNG_LIBPNG_VER_STRING, NULL, give_up, keep_quiet);
  png_infop      info    = png_create_info_struct (png);
  const gboolean whole   = read_or_fail (png, info, &reading, name, picture, error);

  png_destroy_read_struct (&png, &info, NULL);
  g_free (reading.samples);
  return whole;
}
