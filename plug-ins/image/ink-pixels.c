#include "image/ink-pixels.h"

#include "scene/ink-levels.h"

InkJob
ink_pixels_job (void)
{
  return (InkJob) { .threads = MAX (1, gimp_get_num_processors ()) };
}

static void
read_rows (GeglBuffer *buffer, const Babl *format, int first, int count, float *data)
{
  gegl_buffer_get (buffer, GEGL_RECTANGLE (0, first, gegl_buffer_get_width (buffer), count), 1, format, data,
                   GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
}

static InkPlane *
read_whole (GimpDrawable *drawable, const char *format, int channels)
{
  g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (drawable);
  InkPlane *plane = ink_plane_new (gegl_buffer_get_width (buffer), gegl_buffer_get_height (buffer), channels);

  read_rows (buffer, babl_format (format), 0, plane->height, plane->data);
  return plane;
}

InkPlane *
ink_pixels_read_color (GimpDrawable *drawable)
{
  InkPlane *plane = read_whole (drawable, "R'G'B'A float", 4);

  for (gsize i = 0; i < 4 * ink_plane_pixels (plane); i++)
    plane->data[i] = ink_saturate (plane->data[i]);
  return plane;
}

/* Returns NULL if @channels is 1 and a pixel is not gray. */
static InkPlane *
read_channels (GeglBuffer *buffer, const Babl *format, int channels)
{
  enum
  {
    BAND = 16
  };
  const int            stored = babl_format_get_n_components (format);
  g_autoptr (InkPlane) plane =
      ink_plane_new (gegl_buffer_get_width (buffer), gegl_buffer_get_height (buffer), channels);
  g_autofree float *band = g_new (float, (gsize) plane->width *BAND *stored);

  for (int y = 0; y < plane->height; y += BAND)
    {
      const int rows = MIN (BAND, plane->height - y);
      float    *out  = ink_plane_at (plane, 0, y);

      read_rows (buffer, format, y, rows, band);
      for (const float *in = band; in < band + (gsize) rows * plane->width * stored; in += stored)
        {
          if (channels == 1 && stored == 4 && (islessgreater (in[0], in[1]) || islessgreater (in[0], in[2])))
            return NULL;
          for (int c = 0; c < channels; c++)
            *out++ = in[stored - 1] > 0 ? in[c] : NAN;
        }
    }
  return g_steal_pointer (&plane);
}

/* A layer in the precision of its own file is exact when read with its own curve and color space. A file that was added
 * to another's image has been converted: an EXR is undone by reading it as linear, and a PNG shows by its levels. */
InkPlane *
ink_pixels_read_data (GimpDrawable *drawable, gboolean exact)
{
  g_autoptr (GeglBuffer) buffer   = gimp_drawable_get_buffer (drawable);
  g_autofree char       *name     = gimp_item_get_name (GIMP_ITEM (drawable));
  const Babl            *own      = gegl_buffer_get_format (buffer);
  const gboolean         floating = strstr (babl_get_name (own), "float") || strstr (babl_get_name (own), "half");
  const BablModelFlag    model    = babl_get_model_flags (own);
  const gboolean         linear   = exact || model & BABL_MODEL_FLAG_LINEAR ||
                          (floating && g_regex_match_simple ("\\.(exr|pfm)\\b", name, G_REGEX_CASELESS, 0));
  const int                curve         = linear ? 0 : model & BABL_MODEL_FLAG_PERCEPTUAL ? 2 : 1;
  static const char *const formats[2][3] = { { "RGBA float", "R'G'B'A float", "R~G~B~A float" },
                                             { "YA float", "Y'A float", "Y~A float" } };
  const Babl              *format = babl_format_with_space (formats[(model & BABL_MODEL_FLAG_GRAY) != 0][curve], own);
  InkPlane                *plane  = read_channels (buffer, format, 1);
  const InkJob             job    = ink_pixels_job ();

  if (! plane)
    plane = read_channels (buffer, format, 3);
  if (linear && ! exact)
    ink_levels_restore (plane, &job);
  return plane;
}

InkPlane *
ink_pixels_read_selection (GimpImage *image)
{
  return gimp_selection_is_empty (image) ? NULL
                                         : read_whole (GIMP_DRAWABLE (gimp_image_get_selection (image)), "Y float", 1);
}

static gboolean
is_clear (const guint8 *rgba, int stride, InkRect rect)
{
  guint8 alpha = 0;

  for (int y = 0; y < rect.height && ! alpha; y++)
    for (int x = 0; x < rect.width; x++)
      alpha |= rgba[(gsize) y * stride + 4 * x + 3];
  return ! alpha;
}

GimpLayer *
ink_pixels_new_layer (GimpImage *image, const char *name, const guint8 *rgba)
{
  const InkRect       whole = { 0, 0, gimp_image_get_width (image), gimp_image_get_height (image) };
  const GimpImageType type  = gimp_image_get_base_type (image) == GIMP_GRAY ? GIMP_GRAYA_IMAGE : GIMP_RGBA_IMAGE;
  GimpLayer *layer = gimp_layer_new (image, name, whole.width, whole.height, type, 100, GIMP_LAYER_MODE_NORMAL);
  g_autoptr (GeglBuffer) buffer     = gimp_drawable_get_buffer (GIMP_DRAWABLE (layer));
  const int              tile_width = gimp_tile_width (), tile_height = gimp_tile_height ();

  /* A new layer is transparent, so GIMP need not be sent the tiles without ink. */
  for (int y = 0; y < whole.height; y += tile_height)
    for (int x = 0; x < whole.width; x += tile_width)
      {
        const InkRect tile  = ink_rect_intersect (whole, (InkRect) { x, y, tile_width, tile_height });
        const guint8 *first = rgba + 4 * ((gsize) y * whole.width + x);

        if (! is_clear (first, 4 * whole.width, tile))
          gegl_buffer_set (buffer, GEGL_RECTANGLE (x, y, tile.width, tile.height), 0, babl_format ("R'G'B'A u8"), first,
                           4 * whole.width);
      }
  /* In linear light, GIMP's default, thin lines would fade. */
  gimp_layer_set_composite_space (layer, GIMP_LAYER_COLOR_SPACE_RGB_NON_LINEAR);
  return layer;
}
