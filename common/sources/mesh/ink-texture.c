#include "sources/mesh/ink-texture.h"

#include "base/ink-limits.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <stb_image.h>
#include <webp/decode.h>

/* The four samples of a spot lie this share of its width from its middle. */
#define SPREAD 0.3f

static InkTexture *
texture_of (int width, int height, int channels, gsize stride, GBytes *taken)
{
  return g_memdup2 (&(InkTexture) { width, height, channels, stride, taken, g_bytes_get_data (taken, NULL) },
                    sizeof (InkTexture));
}

static InkTexture *
decode_webp (const guint8 *data, gsize size, WebPBitstreamFeatures *kind)
{
  const int   channels = kind->has_alpha ? 4 : 3;
  guint8     *pixels   = ink_limits_check ("", kind->width, kind->height, 8, NULL)
                             ? (kind->has_alpha ? WebPDecodeRGBA : WebPDecodeRGB) (data, size, &kind->width, &kind->height)
                             : NULL;
  const gsize stride   = (gsize) channels * kind->width;

  return pixels ? texture_of (kind->width, kind->height, channels, stride,
                              g_bytes_new_with_free_func (pixels, stride * kind->height, WebPFree, pixels))
                : NULL;
}

/* It has no mark, but begins with whether there is a palette, and how the pixels are stored. */
static gboolean
is_tga (const guint8 *data, gsize size)
{
  return size > 18 && size < G_MAXINT && data[1] <= 1 && (data[2] & ~8) >= 1 && (data[2] & ~8) <= 3;
}

/* GIMP for Windows has no loader of GdkPixbuf for it. */
static InkTexture *
decode_tga (const guint8 *data, int size)
{
  int width, height, stored;

  if (! stbi_info_from_memory (data, size, &width, &height, &stored) || ! ink_limits_check ("", width, height, 8, NULL))
    return NULL;

  const int   channels = stored % 2 ? 3 : 4;
  const gsize stride   = (gsize) channels * width;
  guint8     *pixels   = stbi_load_from_memory (data, size, &width, &height, &stored, channels);

  return pixels ? texture_of (width, height, channels, stride,
                              g_bytes_new_with_free_func (pixels, stride * height, stbi_image_free, pixels))
                : NULL;
}

/* A size of 0 stops the loader. */
static void
check_size (GdkPixbufLoader *loader, int width, int height)
{
  if (! ink_limits_check ("", width, height, 4, NULL))
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

InkTexture *
ink_texture_decode (GBytes *content)
{
  gsize                 size;
  const guint8         *data = g_bytes_get_data (content, &size);
  WebPBitstreamFeatures kind;

  if (size > 12 && memcmp (data, "RIFF", 4) == 0 && WebPGetFeatures (data, size, &kind) == VP8_STATUS_OK)
    return decode_webp (data, size, &kind);
  if (is_tga (data, size))
    return decode_tga (data, (int) size);

  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new ();

  g_signal_connect (loader, "size-prepared", G_CALLBACK (check_size), NULL);

  const gboolean written = size && gdk_pixbuf_loader_write (loader, data, size, NULL);
  GdkPixbuf *pixbuf = gdk_pixbuf_loader_close (loader, NULL) && written ? gdk_pixbuf_loader_get_pixbuf (loader) : NULL;

  return pixbuf ? texture_of (gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf),
                              gdk_pixbuf_get_n_channels (pixbuf), gdk_pixbuf_get_rowstride (pixbuf),
                              g_bytes_new_with_free_func (gdk_pixbuf_read_pixels (pixbuf),
                                                          gdk_pixbuf_get_byte_length (pixbuf), g_object_unref,
                                                          g_object_ref (pixbuf)))
                : NULL;
}

void
ink_texture_free (InkTexture *texture)
{
  if (texture)
    g_bytes_unref (texture->bytes);
  g_free (texture);
}

static int
wrapped (float place, int size, InkWrap wrap)
{
  const int index = ink_floor (ink_clamp (place, -1e9f, 1e9f));

  if ((index >= 0 && index < size) || wrap == INK_WRAP_CLAMP)
    return CLAMP (index, 0, size - 1);

  const int period = wrap == INK_WRAP_MIRROR ? 2 * size : size, within = (index % period + period) % period;

  return MIN (within, 2 * size - 1 - within);
}

InkTexel
ink_texture_sample (const InkTexture *texture, const InkMap *map, InkVec uv, float width)
{
  const int sizes[] = { texture->width, texture->height };
  int       places[2][2];
  float     shares[2];
  InkTexel  texel = { { 0, 0, 0, texture->channels < 4 ? 255 : 0 } };

  for (int axis = 0; axis < 2; axis++)
    {
      const float *row    = map->transform[axis];
      const float  middle = (row[0] * uv.x + row[1] * uv.y + row[2]) * sizes[axis];
      const float  reach =
          ink_max (SPREAD * width * (fabsf (row[0]) + fabsf (row[1])) * sizes[axis], map->sharp ? 0 : 0.5f);

      places[axis][0] = wrapped (middle - reach, sizes[axis], map->wrap[axis]);
      places[axis][1] = wrapped (middle + reach, sizes[axis], map->wrap[axis]);
      shares[axis]    = reach == 0.5f ? ink_saturate (middle - reach - floorf (middle - reach)) : 0.5f;
    }
  for (int k = 0; k < 4; k++)
    {
      const guint8 *pixel = texture->pixels + places[1][k / 2] * texture->stride + places[0][k % 2] * texture->channels;
      const float   weight = (k % 2 ? shares[0] : 1 - shares[0]) * (k / 2 ? shares[1] : 1 - shares[1]);

      for (int c = 0; c < texture->channels; c++)
        texel.values[c] += weight * pixel[c];
    }
  return texel;
}
