#include "image/ink-appearance.h"

gboolean
ink_appearance_has_filters (GimpDrawable *drawable)
{
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters (drawable);

  for (GimpDrawableFilter **filter = filters; filter && *filter; filter++)
    if (gimp_drawable_filter_get_visible (*filter))
      return TRUE;
  return FALSE;
}

GimpLayerMask *
ink_appearance_mask (GimpDrawable *drawable)
{
  GimpLayerMask *mask = GIMP_IS_LAYER (drawable) ? gimp_layer_get_mask (GIMP_LAYER (drawable)) : NULL;

  return mask && gimp_layer_get_apply_mask (GIMP_LAYER (drawable)) ? mask : NULL;
}

static void
show_alone (GimpImage *image, GimpLayer *layer)
{
  gimp_image_reorder_item (image, GIMP_ITEM (layer), NULL, 0);

  g_autofree GimpLayer **layers = gimp_image_get_layers (image);

  for (GimpLayer **each = layers; *each; each++)
    {
      gimp_item_set_lock_visibility (GIMP_ITEM (*each), FALSE);
      gimp_item_set_visible (GIMP_ITEM (*each), *each == layer);
    }
  gimp_layer_set_mode (layer, GIMP_LAYER_MODE_NORMAL);
  gimp_layer_set_opacity (layer, 100);
  if (gimp_layer_get_mask (layer))
    {
      gimp_layer_set_apply_mask (layer, FALSE);
      gimp_layer_set_show_mask (layer, FALSE);
    }
}

/* GIMP hands out no filtered pixels, but it shows them. A duplicate of the image shares its tiles, and so is cheap. */
InkPixels *
ink_appearance_read_filtered (GimpDrawable *drawable)
{
  g_autofree char *name = gimp_item_get_name (GIMP_ITEM (drawable));
  const InkRect    rect = ink_pixels_rect (drawable);
  GimpImage       *copy = gimp_image_duplicate (gimp_item_get_image (GIMP_ITEM (drawable)));

  gimp_image_undo_disable (copy);
  show_alone (copy, gimp_image_get_layer_by_name (copy, name));
  gimp_image_resize (copy, rect.width, rect.height, -rect.x, -rect.y);

  GimpLayer *seen = gimp_layer_new_from_visible (copy, copy, name);

  gimp_image_insert_layer (copy, seen, NULL, 0);

  InkPixels *pixels = ink_pixels_read (GIMP_DRAWABLE (seen), FALSE);

  gimp_image_delete (copy);
  return pixels;
}

void
ink_appearance_apply_mask (GimpDrawable *drawable, InkPlane *color)
{
  GimpLayerMask        *mask   = ink_appearance_mask (drawable);
  g_autoptr (InkPixels) pixels = mask ? ink_pixels_read (GIMP_DRAWABLE (mask), TRUE) : NULL;
  g_autoptr (InkPlane)  shares = mask ? ink_pixels_as_data (pixels, 1) : NULL;

  for (int y = 0; shares && y < color->height; y++)
    for (int x = 0; x < color->width; x++)
      ink_plane_at (color, x, y)[3] *= ink_saturate (*ink_plane_clamped (shares, x, y));
}
