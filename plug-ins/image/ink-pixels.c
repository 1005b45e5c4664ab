#include "image/ink-pixels.h"

#include "base/ink-srgb.h"
#include "scene/ink-levels.h"
#include "scene/ink-source.h"

struct _InkPixels
{
  InkPlane   *plane; /* The stored numbers and alpha; or, if gray and opaque, one channel. */
  const Babl *format;
  gboolean    exact, from_linear_file;
};

InkJob
ink_pixels_job (void)
{
  return (InkJob) { .threads = MAX (1, gimp_get_num_processors ()) };
}

static gboolean
is_linear (const Babl *format)
{
  return (babl_get_model_flags (format) & BABL_MODEL_FLAG_LINEAR) != 0;
}

static gboolean
is_gray (const Babl *format)
{
  return (babl_get_model_flags (format) & BABL_MODEL_FLAG_GRAY) != 0;
}

static gboolean
has_type (const Babl *format, const char *type)
{
  return babl_format_get_type (format, 0) == babl_type (type);
}

static gboolean
has_usual_type (const Babl *format)
{
  return has_type (format, "u8") || has_type (format, "u16") || has_type (format, "float");
}

/* Whether the format holds sRGB's colors, either linear or on sRGB's curve. */
static gboolean
is_srgb (const Babl *format)
{
  const Babl *space = babl_format_get_space (format), *srgb = babl_space ("sRGB"), *curves[2];
  double      primaries[2][6];
  double      distance = 0;

  for (int i = 0; i < 2; i++)
    babl_space_get (i ? srgb : space, NULL, NULL, &primaries[i][0], &primaries[i][1], &primaries[i][2],
                    &primaries[i][3], &primaries[i][4], &primaries[i][5], &curves[i], NULL, NULL);
  for (int i = 0; i < 6; i++)
    distance += fabs (primaries[0][i] - primaries[1][i]);
  return (distance < 0.002 || is_gray (format)) && (is_linear (format) || curves[0] == curves[1]);
}

/* The format's own model, curve and space, as floats. */
static const Babl *
as_floats (const Babl *format)
{
  const char      *model = babl_get_name (babl_format_get_model (format));
  g_autofree char *name  = g_strdup_printf ("%.*s float", (int) strcspn (model, "- "), model);

  return babl_format_with_space (name, format);
}

/* Spreads @count stored pixels to red, green, blue and alpha. */
INK_HOT static void
unpack (const Babl *format, const void *stored, int count, float *rgba)
{
  const int channels = babl_format_get_n_components (format),
            size = babl_format_get_bytes_per_pixel (format) / channels, step = channels > 2;

  for (int i = 0; size == 1 && i < count * channels; i++)
    rgba[i] = ((const guint8 *) stored)[i] / 255.0f;
  for (int i = 0; size == 2 && i < count * channels; i++)
    rgba[i] = ((const guint16 *) stored)[i] / 65535.0f;
  if (size == 4)
    memcpy (rgba, stored, (gsize) count * channels * sizeof (float));
  for (int x = count - 1; channels < 4 && x >= 0; x--)
    {
      const float *in = rgba + x * channels, pixel[4] = { in[0], in[step], in[2 * step], channels == 2 ? in[1] : 1 };

      memcpy (rgba + 4 * x, pixel, sizeof pixel);
    }
}

INK_HOT static gboolean
is_gray_and_opaque (const float *rgba, int count)
{
  int differences = 0;

  for (int i = 0; i < 4 * count; i += 4)
    differences |= (rgba[i] < rgba[i + 1]) | (rgba[i] > rgba[i + 1]) | (rgba[i] < rgba[i + 2]) |
                   (rgba[i] > rgba[i + 2]) | (rgba[i + 3] < 1);
  return ! differences;
}

/* Four channels from the first @rows rows of one. */
static InkPlane *
widened (const InkPlane *gray, int rows)
{
  InkPlane *plane = ink_plane_new (gray->width, gray->height, 4);

  for (gsize i = 0; i < (gsize) rows * gray->width; i++)
    memcpy (plane->data + 4 * i, (float[]) { gray->data[i], gray->data[i], gray->data[i], 1 }, 4 * sizeof (float));
  return plane;
}

/* Fresh memory is dear, so the pixels pass through a small buffer, and a gray layer never takes four channels. */
static InkPlane *
read_stored (GeglBuffer *buffer, const Babl *format)
{
  enum
  {
    BAND = 8
  };
  const int         width = gegl_buffer_get_width (buffer), height = gegl_buffer_get_height (buffer);
  g_autofree void  *band  = g_malloc_n ((gsize) width * BAND, babl_format_get_bytes_per_pixel (format));
  g_autofree float *rgba  = g_new0 (float, 4 * (gsize) width * BAND);
  InkPlane         *plane = ink_plane_new (width, height, 1);

  for (int y = 0; y < height; y += BAND)
    {
      const int rows = MIN (BAND, height - y);

      gegl_buffer_get (buffer, GEGL_RECTANGLE (0, y, width, rows), 1, format, band, GEGL_AUTO_ROWSTRIDE,
                       GEGL_ABYSS_NONE);
      if (plane->channels == 1)
        {
          unpack (format, band, rows * width, rgba);
          for (int i = 0; i < rows * width; i++)
            ink_plane_at (plane, 0, y)[i] = rgba[4 * i];
          if (is_gray_and_opaque (rgba, rows * width))
            continue;

          g_autoptr (InkPlane) gray = plane;

          plane = widened (gray, y);
        }
      unpack (format, band, rows * width, ink_plane_at (plane, 0, y));
    }
  return plane;
}

/* GEGL would keep a copy of every tile that passes. Two rows of them are enough. */
GeglBuffer *
ink_pixels_open_buffer (GimpDrawable *drawable)
{
  const guint64 row = (guint64) (gimp_drawable_get_width (drawable) + gimp_tile_width ()) * gimp_tile_height () *
                      gimp_drawable_get_bpp (drawable);

  g_object_set (gegl_config (), "tile-cache-size", 2 * row, NULL);
  return gimp_drawable_get_buffer (drawable);
}

InkPixels *
ink_pixels_read (GimpDrawable *drawable, gboolean exact)
{
  g_autoptr (GeglBuffer) buffer = ink_pixels_open_buffer (drawable);
  g_autofree char       *name   = gimp_item_get_name (GIMP_ITEM (drawable));
  const Babl            *format = gegl_buffer_get_format (buffer);
  InkPixels             *pixels = g_new (InkPixels, 1);

  *pixels = (InkPixels) { read_stored (buffer, has_usual_type (format) ? format : as_floats (format)), format, exact,
                          (has_type (format, "float") || has_type (format, "half")) &&
                              (exact || ink_name_is_float_file (name)) };
  return pixels;
}

void
ink_pixels_free (InkPixels *pixels)
{
  if (pixels)
    ink_plane_unref (pixels->plane);
  g_free (pixels);
}

InkPlane *
ink_pixels_stored (const InkPixels *pixels, gboolean *linear, gboolean *srgb)
{
  *linear = is_linear (pixels->format);
  *srgb   = is_srgb (pixels->format);
  return ink_plane_ref (pixels->plane);
}

/* Holds @count values to 0..1, and puts all but alpha through @curve if there is one. */
INK_HOT static void
finish_colors (float *restrict rgba, int count, const float *restrict curve)
{
  for (int i = 0; i < count; i++)
    rgba[i] = ink_saturate (rgba[i]);
  for (int i = 0; curve && i < count; i++)
    {
      const float encoded = ink_srgb_look_up (curve, rgba[i]);

      rgba[i] = i % 4 == 3 ? rgba[i] : encoded;
    }
}

InkPlane *
ink_pixels_to_color (InkPixels *taken)
{
  g_autoptr (InkPixels) pixels = taken;
  InkPlane             *plane =
      pixels->plane->channels == 1 ? widened (pixels->plane, pixels->plane->height) : ink_plane_ref (pixels->plane);
  const gboolean own = is_srgb (pixels->format), linear = is_linear (pixels->format);
  const Babl    *stored = babl_format_with_space (linear ? "RGBA float" : "R'G'B'A float", pixels->format);
  const Babl    *fish   = own ? NULL : babl_fish (stored, babl_format ("R'G'B'A float"));
  const float   *curve  = ink_srgb_table ();
  const InkJob   job    = ink_pixels_job ();

  INK_PARALLEL_FOR (&job, y, plane->height)
    {
      float            *row    = ink_plane_at (plane, 0, y);
      g_autofree float *before = fish ? g_memdup2 (row, 4 * sizeof (float) * plane->width) : NULL;

      if (fish)
        babl_process (fish, before, row, plane->width);
      finish_colors (row, 4 * plane->width, own && linear ? curve : NULL);
    }
  return plane;
}

/* A layer in the precision of its own file holds that file's numbers. One that was added to another's image has been
 * converted: an EXR in a non-linear image shows by its name, and a PNG in a linear one by its levels. */
InkPlane *
ink_pixels_as_data (const InkPixels *pixels, int row_step)
{
  const InkPlane *stored = pixels->plane;
  gboolean        gray   = TRUE;

  for (gsize i = 0; stored->channels > 1 && gray && i < 4 * ink_plane_pixels (stored); i += 4)
    gray = ! islessgreater (stored->data[i], stored->data[i + 1]) &&
           ! islessgreater (stored->data[i], stored->data[i + 2]);

  InkPlane      *plane  = ink_plane_new (stored->width, (stored->height + row_step - 1) / row_step, gray ? 1 : 3);
  const gboolean linear = is_linear (pixels->format), decode = pixels->from_linear_file && ! linear;
  const InkJob   job = ink_pixels_job ();

  INK_PARALLEL_FOR (&job, y, plane->height)
    {
      const float *in  = ink_plane_at (stored, 0, y * row_step);
      float       *out = ink_plane_at (plane, 0, y);

      if (stored->channels == 1)
        memcpy (out, in, plane->width * sizeof (float));
      for (int c = 0; stored->channels > 1 && c < plane->channels; c++)
        for (int x = 0; x < plane->width; x++)
          out[x * plane->channels + c] = pixels->exact || in[4 * x + 3] > 0 ? in[4 * x + c] : NAN;
      for (int i = 0; decode && i < plane->width * plane->channels; i++)
        out[i] = ink_srgb_decode (out[i]);
    }
  if (linear && ! pixels->exact)
    ink_levels_restore (plane, &job);
  return plane;
}

InkPlane *
ink_pixels_read_selection (GimpImage *image)
{
  g_autoptr (InkPixels) pixels = gimp_selection_is_empty (image)
                                     ? NULL
                                     : ink_pixels_read (GIMP_DRAWABLE (gimp_image_get_selection (image)), FALSE);

  return pixels ? ink_plane_ref (pixels->plane) : NULL;
}

static gboolean
is_blank (const guint8 *rgba, int stride, InkRect rect)
{
  for (int y = 0; y < rect.height; y++)
    if (rgba[(gsize) y * stride + 3] != 0 ||
        memcmp (rgba + (gsize) y * stride, rgba + (gsize) y * stride + 4, 4 * (gsize) (rect.width - 1)) != 0)
      return FALSE;
  return TRUE;
}

static void
write_tile (GeglBuffer *buffer, InkRect tile, const guint8 *rgba, int stride, const float levels[2][256])
{
  const Babl         *format = gegl_buffer_get_format (buffer);
  const GeglRectangle place  = { tile.x, tile.y, tile.width, tile.height };

  if (is_gray (format) || ! has_type (format, "float") || ! is_srgb (format))
    {
      const gboolean as_stored =
          has_type (format, "u8") && ! is_gray (format) && ! is_linear (format) && is_srgb (format);

      gegl_buffer_set (buffer, &place, 0, as_stored ? format : babl_format ("R'G'B'A u8"), rgba, stride);
      return;
    }

  g_autofree float *floats = g_new (float, 4 * (gsize) tile.width * tile.height);
  const float      *curve  = levels[is_linear (format)];
  float            *out    = floats;

  for (int y = 0; y < tile.height; y++)
    for (const guint8 *in = rgba + (gsize) y * stride, *end = in + 4 * tile.width; in < end; in += 4, out += 4)
      memcpy (out, (float[]) { curve[in[0]], curve[in[1]], curve[in[2]], levels[0][in[3]] }, 4 * sizeof (float));
  gegl_buffer_set (buffer, &place, 0, format, floats, GEGL_AUTO_ROWSTRIDE);
}

static void
fill_levels (float levels[2][256])
{
  for (int i = 0; i < 256; i++)
    {
      levels[0][i] = i / 255.0f;
      levels[1][i] = ink_srgb_decode (i / 255.0f);
    }
}

void
ink_pixels_write_rows (GimpLayer *layer, int top, int rows, const guint8 *rgba)
{
  const InkRect          whole      = { 0, top, gimp_drawable_get_width (GIMP_DRAWABLE (layer)), rows };
  g_autoptr (GeglBuffer) buffer     = ink_pixels_open_buffer (GIMP_DRAWABLE (layer));
  const int              tile_width = gimp_tile_width (), tile_height = gimp_tile_height ();
  float                  levels[2][256];

  fill_levels (levels);
  /* A new layer is transparent, so GIMP need not be sent the tiles without ink. */
  for (int y = 0; y < whole.height; y += tile_height)
    for (int x = 0; x < whole.width; x += tile_width)
      {
        const InkRect tile  = ink_rect_intersect (whole, (InkRect) { x, top + y, tile_width, tile_height });
        const guint8 *first = rgba + 4 * ((gsize) y * whole.width + x);

        if (! is_blank (first, 4 * whole.width, tile))
          write_tile (buffer, tile, first, 4 * whole.width, levels);
      }
}

GimpLayer *
ink_pixels_new_layer (GimpImage *image, const char *name)
{
  return ink_pixels_new_layer_at (image, name,
                                  (InkRect) { 0, 0, gimp_image_get_width (image), gimp_image_get_height (image) });
}

GimpLayer *
ink_pixels_new_layer_at (GimpImage *image, const char *name, InkRect rect)
{
  const GimpImageType type  = gimp_image_get_base_type (image) == GIMP_GRAY ? GIMP_GRAYA_IMAGE : GIMP_RGBA_IMAGE;
  GimpLayer          *layer = gimp_layer_new (image, name, rect.width, rect.height, type, 100, GIMP_LAYER_MODE_NORMAL);

  gimp_layer_set_offsets (layer, rect.x, rect.y);
  /* In linear light, GIMP's default, thin lines would fade. */
  gimp_layer_set_composite_space (layer, GIMP_LAYER_COLOR_SPACE_RGB_NON_LINEAR);
  return layer;
}

InkRect
ink_pixels_rect (GimpDrawable *drawable)
{
  InkRect rect = { 0, 0, gimp_drawable_get_width (drawable), gimp_drawable_get_height (drawable) };

  gimp_drawable_get_offsets (drawable, &rect.x, &rect.y);
  return rect;
}

void
ink_pixels_round_like (GimpLayer *layer, InkBitmap *colors)
{
  const Babl *format = gimp_drawable_get_format (GIMP_DRAWABLE (layer)), *bytes = babl_format ("R'G'B'A u8");

  if (! babl_format_has_alpha (format) ||
      (is_srgb (format) && ! is_gray (format) && ! (is_linear (format) && has_type (format, "u8"))))
    return;

  g_autofree void *stored = g_malloc_n (ink_bitmap_pixels (colors), babl_format_get_bytes_per_pixel (format));

  babl_process (babl_fish (bytes, format), colors->data, stored, ink_bitmap_pixels (colors));
  babl_process (babl_fish (format, bytes), stored, colors->data, ink_bitmap_pixels (colors));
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
ink_pixels_write_where (GimpLayer *layer, const InkBitmap *colors, const InkBitmap *where)
{
  const InkRect          whole  = colors->rect;
  g_autoptr (GeglBuffer) buffer = ink_pixels_open_buffer (GIMP_DRAWABLE (layer));
  float                  levels[2][256];

  fill_levels (levels);
  for (int y = whole.y; y < whole.y + whole.height; y++)
    for (int x = whole.x, length; x < whole.x + whole.width; x += length)
      {
        length = run_length (where, x, y, whole.x + whole.width);
        if (*ink_bitmap_at (where, x, y))
          write_tile (buffer, (InkRect) { x - whole.x, y - whole.y, length, 1 }, ink_bitmap_at (colors, x, y),
                      4 * whole.width, levels);
      }
  gegl_buffer_flush (buffer);
  gimp_drawable_update (GIMP_DRAWABLE (layer), 0, 0, whole.width, whole.height);
}

void
ink_pixels_darken_mask (GimpLayerMask *mask, const InkBitmap *kept, InkRect known)
{
  const InkRect          whole  = ink_pixels_rect (GIMP_DRAWABLE (mask));
  g_autoptr (GeglBuffer) buffer = ink_pixels_open_buffer (GIMP_DRAWABLE (mask));
  const Babl            *format = as_floats (gegl_buffer_get_format (buffer));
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
ink_pixels_save_for_undo (GimpDrawable *drawable)
{
  g_autoptr (GeglBuffer) buffer = ink_pixels_open_buffer (drawable);
  g_autoptr (GeglBuffer) shadow = gimp_drawable_get_shadow_buffer (drawable);

  gegl_buffer_copy (buffer, NULL, GEGL_ABYSS_NONE, shadow, NULL);
  gegl_buffer_flush (shadow);
  gimp_drawable_merge_shadow (drawable, TRUE);
  gimp_drawable_free_shadow (drawable);
}
