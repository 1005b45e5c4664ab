#include "image/ink-layers.h"

#include "base/ink-srgb.h"
#include "image/ink-format.h"

static gboolean
is_blank (const guint8 *rgba, int stride, InkRect rect)
{
  for (int y = 0; y < rect.height; y++)
    if (rgba[(gsize) y * stride + 3] != 0 ||
        memcmp (rgba + (gsize) y * stride, rgba + (gsize) y * stride + 4, 4 * (gsize) (rect.width - 1)) != 0)
      return FALSE;
  return TRUE;
}

/* The value of each byte, on sRGB's curve and linear, and how that rises with each 256th. */
typedef struct
{
  float value[2][256], rise[2][256];
} Levels;

static const Levels *
get_levels (void)
{
  static Levels levels;

  for (int i = levels.value[0][255] > 0 ? 256 : 0; i < 256; i++)
    {
      levels.value[0][i] = i / 255.0f;
      levels.value[1][i] = ink_srgb_decode (i / 255.0f);
      levels.rise[0][i]  = 1 / (255.0f * 256);
      levels.rise[1][i]  = (ink_srgb_decode ((i + 0.5f) / 255) - ink_srgb_decode ((i - 0.5f) / 255)) / 256;
    }
  return &levels;
}

static void
to_floats (float *out, const guint8 *rgba, const guint8 *rest, gsize count, gboolean linear)
{
  const Levels *levels = get_levels ();
  const float  *curve  = levels->value[linear];

  for (const guint8 *in = rgba; in < rgba + 4 * count; in += 4)
    memcpy (out + (in - rgba), (float[]) { curve[in[0]], curve[in[1]], curve[in[2]], levels->value[0][in[3]] },
            4 * sizeof (float));
  for (gsize i = 0; rest && i < 4 * count; i++)
    out[i] += (float) (gint8) rest[i] * levels->rise[linear && i % 4 < 3][rgba[i]];
}

/* Layers are mixed in the image's primaries, on sRGB's curve. */
static const Babl *
mixing_format (const Babl *format)
{
  return ink_format_is_srgb (format) || ink_format_is_gray (format) ? babl_format ("R'G'B'A float")
                                                                    : babl_format_with_space ("R~G~B~A float", format);
}

/* A thin glaze of a strong color would mix to another hue in other primaries. So what is converted is its look on
 * white. */
static void
convert_glazes (float *rgba, gsize count, const Babl *from, const Babl *to)
{
  if (from == to)
    return;

  g_autofree float *seen = g_new0 (float, 4 * count);

  for (gsize i = 0; i < 4 * count; i++)
    seen[i] = i % 4 == 3 ? rgba[i] : 1 + (rgba[i] - 1) * rgba[i | 3];
  babl_process (babl_fish (from, to), seen, rgba, (long) count);
  for (gsize i = 0; i < 4 * count; i++)
    if (i % 4 < 3)
      rgba[i] = rgba[i | 3] > 0 ? ink_saturate (1 + (rgba[i] - 1) / rgba[i | 3]) : 0;
}

/* Babl 0.1.114 makes nonsense of sRGB's bytes on their way to 16 bits of another profile, so it is given floats. */
static void
write_tile (GeglBuffer *buffer, InkRect tile, const guint8 *rgba, const guint8 *rest, int stride)
{
  const Babl         *format = gegl_buffer_get_format (buffer);
  const GeglRectangle place  = { tile.x, tile.y, tile.width, tile.height };
  const gboolean      own    = ink_format_is_srgb (format) && ! ink_format_is_gray (format);

  if (own && ink_format_has_type (format, "u8") && ! ink_format_is_linear (format))
    {
      gegl_buffer_set (buffer, &place, 0, format, rgba, stride);
      return;
    }

  g_autofree float *floats = g_new (float, 4 * (gsize) tile.width * tile.height);
  const gboolean    direct = own && ink_format_has_type (format, "float");

  for (gsize y = 0; y < (gsize) tile.height; y++)
    to_floats (floats + 4 * y * tile.width, rgba + y * stride, rest ? rest + y * stride : NULL, tile.width,
               direct && ink_format_is_linear (format));
  convert_glazes (floats, (gsize) tile.width * tile.height, babl_format ("R'G'B'A float"), mixing_format (format));
  gegl_buffer_set (buffer, &place, 0, direct ? format : mixing_format (format), floats, GEGL_AUTO_ROWSTRIDE);
}

gboolean
ink_layers_are_deep (GimpImage *image)
{
  return gimp_image_get_precision (image) >= GIMP_PRECISION_U16_LINEAR;
}

void
ink_layers_write_rows (GimpLayer *layer, int top, int rows, const guint8 *rgba, const guint8 *rest)
{
  const InkRect          whole      = { 0, top, gimp_drawable_get_width (GIMP_DRAWABLE (layer)), rows };
  g_autoptr (GeglBuffer) buffer     = ink_pixels_open_buffer (GIMP_DRAWABLE (layer));
  const int              tile_width = gimp_tile_width (), tile_height = gimp_tile_height ();

  /* A new layer is transparent, so GIMP need not be sent the tiles without ink. */
  for (int y = 0; y < whole.height; y += tile_height)
    for (int x = 0; x < whole.width; x += tile_width)
      {
        const InkRect tile  = ink_rect_intersect (whole, (InkRect) { x, top + y, tile_width, tile_height });
        const guint8 *first = rgba + 4 * ((gsize) y * whole.width + x);

        if (! is_blank (first, 4 * whole.width, tile))
          write_tile (buffer, tile, first, rest ? rest + (first - rgba) : NULL, 4 * whole.width);
      }
}

/* In linear light, GIMP's default, thin lines would fade. */
void
ink_layers_set_mixing (GimpLayer *layer)
{
  gimp_layer_set_composite_space (layer, ink_format_is_srgb (gimp_drawable_get_format (GIMP_DRAWABLE (layer)))
                                             ? GIMP_LAYER_COLOR_SPACE_RGB_NON_LINEAR
                                             : GIMP_LAYER_COLOR_SPACE_RGB_PERCEPTUAL);
}

GimpLayer *
ink_layers_new (GimpImage *image, const char *name)
{
  return ink_layers_new_at (image, name,
                            (InkRect) { 0, 0, gimp_image_get_width (image), gimp_image_get_height (image) });
}

GimpLayer *
ink_layers_new_at (GimpImage *image, const char *name, InkRect rect)
{
  const GimpImageType type  = gimp_image_get_base_type (image) == GIMP_GRAY ? GIMP_GRAYA_IMAGE : GIMP_RGBA_IMAGE;
  GimpLayer          *layer = gimp_layer_new (image, name, rect.width, rect.height, type, 100, GIMP_LAYER_MODE_NORMAL);

  gimp_layer_set_offsets (layer, rect.x, rect.y);
  ink_layers_set_mixing (layer);
  return layer;
}

InkBitmap *
ink_layers_read (GimpLayer *layer)
{
  GimpDrawable *drawable = GIMP_DRAWABLE (layer);
  const Babl   *mixing = mixing_format (gimp_drawable_get_format (drawable)), *plain = babl_format ("R'G'B'A float");
  const InkRect rect            = ink_pixels_rect (drawable);
  g_autoptr (InkPlane)   colors = mixing == plain ? ink_pixels_to_color (ink_pixels_read (drawable, FALSE))
                                                  : ink_plane_new (rect.width, rect.height, 4);
  g_autoptr (GeglBuffer) buffer = mixing == plain ? NULL : ink_pixels_open_buffer (drawable);

  for (int y = 0; buffer && y < rect.height; y++)
    {
      gegl_buffer_get (buffer, GEGL_RECTANGLE (0, y, rect.width, 1), 1, mixing, ink_plane_at (colors, 0, y),
                       GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
      convert_glazes (ink_plane_at (colors, 0, y), rect.width, mixing, plain);
    }
  return ink_bitmap_of_plane (colors, rect.x, rect.y);
}

void
ink_layers_round_like (GimpLayer *layer, InkBitmap *colors)
{
  const Babl *format = gimp_drawable_get_format (GIMP_DRAWABLE (layer)), *plain = babl_format ("R'G'B'A float");

  if (! babl_format_has_alpha (format) || (ink_format_is_srgb (format) && ! ink_format_is_gray (format) &&
                                           ! (ink_format_is_linear (format) && ink_format_has_type (format, "u8"))))
    return;

  const int         width  = colors->rect.width;
  g_autofree void  *stored = g_malloc_n (width, babl_format_get_bytes_per_pixel (format));
  g_autofree float *floats = g_new0 (float, 4 * (gsize) width);

  for (guint8 *row = colors->data; row < colors->data + 4 * ink_bitmap_pixels (colors); row += 4 * (gsize) width)
    {
      to_floats (floats, row, NULL, width, FALSE);
      convert_glazes (floats, width, plain, mixing_format (format));
      babl_process (babl_fish (mixing_format (format), format), floats, stored, width);
      babl_process (babl_fish (format, mixing_format (format)), stored, floats, width);
      convert_glazes (floats, width, mixing_format (format), plain);
      for (int i = 0; i < 4 * width; i++)
        row[i] = ink_to_byte (floats[i]);
    }
}

/* How many pixels from @x on, up to @end, are like the first in having a share or none. */
static int
run_length (const InkBitmap *where, int x, int y, int end)
{
  const guint8 *shares = ink_bitmap_at (where, x, y);
  int           length = 1;

  while (x + length < end && ! shares[length] == ! shares[0])
    length++;
  return length;
}

void
ink_layers_write_where (GimpLayer *layer, const InkBitmap *colors, const InkBitmap *rest, const InkBitmap *where)
{
  const InkRect          whole  = colors->rect;
  g_autoptr (GeglBuffer) buffer = ink_pixels_open_buffer (GIMP_DRAWABLE (layer));

  for (int y = whole.y; y < whole.y + whole.height; y++)
    for (int x = whole.x, length; x < whole.x + whole.width; x += length)
      {
        length = run_length (where, x, y, whole.x + whole.width);
        if (*ink_bitmap_at (where, x, y))
          write_tile (buffer, (InkRect) { x - whole.x, y - whole.y, length, 1 }, ink_bitmap_at (colors, x, y),
                      rest ? ink_bitmap_at (rest, x, y) : NULL, 4 * whole.width);
      }
  gegl_buffer_flush (buffer);
  gimp_drawable_update (GIMP_DRAWABLE (layer), 0, 0, whole.width, whole.height);
}

void
ink_layers_darken_mask (GimpLayerMask *mask, const InkBitmap *kept, InkRect known)
{
  const InkRect          whole  = ink_pixels_rect (GIMP_DRAWABLE (mask));
  g_autoptr (GeglBuffer) buffer = ink_pixels_open_buffer (GIMP_DRAWABLE (mask));
  const Babl            *format = ink_format_as_floats (gegl_buffer_get_format (buffer));
  g_autofree float      *row    = g_new (float, whole.width);

  for (int y = 0; y < whole.height; y++)
    {
      gegl_buffer_get (buffer, GEGL_RECTANGLE (0, y, whole.width, 1), 1, format, row, GEGL_AUTO_ROWSTRIDE,
                       GEGL_ABYSS_NONE);
      for (int x = 0; x < whole.width; x++)
        row[x] = (ink_rect_holds (known, whole.x + x, whole.y + y) ? row[x] : 1) *
                 (kept ? *ink_bitmap_at (kept, whole.x + x, whole.y + y) / 255.0f : 1);
      gegl_buffer_set (buffer, GEGL_RECTANGLE (0, y, whole.width, 1), 0, format, row, GEGL_AUTO_ROWSTRIDE);
    }
  gegl_buffer_flush (buffer);
  gimp_drawable_update (GIMP_DRAWABLE (mask), 0, 0, whole.width, whole.height);
}

/* A plug-in gets an undo step only by merging a shadow, which goes through the selection and the locks. So the shadow
 * changes nothing, and the real pixels are written straight afterward. */
void
ink_layers_save_for_undo (GimpDrawable *drawable)
{
  g_autoptr (GeglBuffer) buffer = ink_pixels_open_buffer (drawable);
  g_autoptr (GeglBuffer) shadow = gimp_drawable_get_shadow_buffer (drawable);

  gegl_buffer_copy (buffer, NULL, GEGL_ABYSS_NONE, shadow, NULL);
  gegl_buffer_flush (shadow);
  gimp_drawable_merge_shadow (drawable, TRUE);
  gimp_drawable_free_shadow (drawable);
}
