#include "image/ink-color-layer.h"

#include "image/ink-appearance.h"
#include "sources/passes/ink-exposure.h"

/* GIMP's own loaders name an image's first layer "Background". */
static gboolean
is_from_float_file (GimpDrawable *drawable)
{
  g_autofree char  *name = gimp_item_get_name (GIMP_ITEM (drawable));
  g_autoptr (GFile) file = gimp_image_get_imported_file (gimp_item_get_image (GIMP_ITEM (drawable)));
  g_autofree char  *own  = file ? g_file_get_basename (file) : NULL;

  return ink_name_is_float_file (name) ||
         (own && ink_name_is_float_file (own) && ! g_regex_match_simple ("\\.\\w{3,4}\\b", name, G_REGEX_RAW, 0));
}

static gboolean
holds_light (GimpDrawable *drawable, const InkPixels *stored, const InkTag *tag)
{
  g_autoptr (InkPlane) numbers = ink_pixels_stored (stored);

  if (tag && tag->light)
    return TRUE;
  return ink_pixels_kind (stored).floating && ((! tag && is_from_float_file (drawable)) ||
                                               (numbers->channels == 4 && ink_exposure_is_beyond_white (numbers)));
}

InkPlane *
ink_color_layer_read (GimpDrawable *drawable, InkPixels *stored, const InkTag *tag, const InkPlane *depth)
{
  const gboolean light = holds_light (drawable, stored, tag), filtered = ink_appearance_has_filters (drawable);
  const InkJob   job = ink_pixels_job ();

  if (filtered)
    ink_pixels_free (stored);

  InkPlane *color =
      (light ? ink_pixels_to_light : ink_pixels_to_color) (filtered ? ink_appearance_read_filtered (drawable) : stored);

  if (light)
    ink_exposure_develop (color, (InkMetering) { depth, .as_set = filtered }, &job);
  ink_appearance_apply_mask (drawable, color);
  return color;
}
