#include "image/ink-flatten.h"

#include "base/ink-srgb.h"
#include "drawing/ink-raster.h"
#include "image/ink-appearance.h"
#include "image/ink-format.h"
#include "image/ink-layers.h"

#define LIGHT 0.85f

GPtrArray *
ink_flatten_visible (GimpImage *image, GimpItem *group)
{
  g_autofree GimpItem **items  = group ? gimp_item_get_children (group) : (GimpItem **) gimp_image_get_layers (image);
  GPtrArray            *layers = g_ptr_array_new ();

  for (GimpItem **item = items; *item; item++)
    if (gimp_item_get_visible (*item))
      g_ptr_array_insert (layers, 0, *item);
  return layers;
}

static gboolean
mixes_in_linear_light (GimpLayer *layer)
{
  const GimpLayerColorSpace space = gimp_layer_get_composite_space (layer);

  return gimp_layer_get_mode (layer) == GIMP_LAYER_MODE_NORMAL &&
         (space == GIMP_LAYER_COLOR_SPACE_AUTO || space == GIMP_LAYER_COLOR_SPACE_RGB_LINEAR);
}

/* Drawings are mixed on sRGB's curve. This gives each pixel the alpha with which it then looks as it did in linear
 * light: on white paper, or if it is light itself, on ink. */
static void
match_alphas (InkBitmap *pixels)
{
  for (guint8 *pixel = pixels->data; pixel < pixels->data + 4 * ink_bitmap_pixels (pixels); pixel += 4)
    if (pixel[3] > 0 && pixel[3] < 255)
      {
        const float own = ink_rgb_luma ((InkRgb) { pixel[0], pixel[1], pixel[2] }) / 255, ground = own < LIGHT;

        pixel[3] = ink_to_byte (
            (ink_srgb_encode (ink_mix (ground, ink_srgb_decode (own), pixel[3] / 255.0f)) - ground) / (own - ground));
      }
}

GdkPixbuf *
ink_flatten (GimpImage *image, const GPtrArray *layers)
{
  if (layers->len == 0)
    return NULL;

  GimpImage        *bare = gimp_image_new_with_precision (gimp_image_get_width (image), gimp_image_get_height (image),
                                                          gimp_image_get_base_type (image), gimp_image_get_precision (image));
  GimpColorProfile *profile = gimp_image_get_color_profile (image);

  gimp_image_undo_disable (bare);
  if (profile)
    gimp_image_set_color_profile (bare, profile);
  g_clear_object (&profile);
  for (guint i = 0; i < layers->len; i++)
    gimp_image_insert_layer (bare, gimp_layer_new_from_drawable (layers->pdata[i], bare), NULL, 0);

  GimpLayer *seen = gimp_layer_new_from_visible (bare, bare, "");

  gimp_image_insert_layer (bare, seen, NULL, 0);

  g_autoptr (InkBitmap) pixels = ink_layers_read (seen);

  gimp_image_delete (bare);
  if (mixes_in_linear_light (layers->pdata[layers->len - 1]))
    match_alphas (pixels);
  return ink_raster_wrap (g_steal_pointer (&pixels->data), pixels->rect);
}

gboolean
ink_flatten_is_normal (GimpItem *layer)
{
  const GimpLayerMode mode = gimp_layer_get_mode (GIMP_LAYER (layer));

  return mode == GIMP_LAYER_MODE_NORMAL || mode == GIMP_LAYER_MODE_NORMAL_LEGACY ||
         mode == GIMP_LAYER_MODE_PASS_THROUGH;
}

InkPlane *
ink_flatten_mask (GimpLayer *layer)
{
  GimpLayerMask *mask = ink_appearance_mask (GIMP_DRAWABLE (layer));

  if (! mask)
    return NULL;

  GimpImage             *image  = gimp_item_get_image (GIMP_ITEM (layer));
  const InkRect          place  = ink_pixels_rect (GIMP_DRAWABLE (mask));
  g_autoptr (GeglBuffer) buffer = ink_pixels_open_buffer (GIMP_DRAWABLE (mask));
  InkPlane              *shares = ink_plane_new (gimp_image_get_width (image), gimp_image_get_height (image), 1);

  for (int y = 0; y < shares->height; y++)
    gegl_buffer_get (buffer, GEGL_RECTANGLE (-place.x, y - place.y, shares->width, 1), 1,
                     ink_format_as_floats (gegl_buffer_get_format (buffer)), ink_plane_at (shares, 0, y),
                     GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_CLAMP);
  return shares;
}
