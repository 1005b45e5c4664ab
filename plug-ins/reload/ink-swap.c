#include "reload/ink-swap.h"

#include "image/ink-parasites.h"
#include "image/ink-passes.h"
#include "image/ink-pixels.h"

/* Marks a layer that a reload has kept as the user's own, so that the next does too. */
#define PARASITE_RETIRED "inkpass-retired"

static InkTransform
find_transform (GimpDrawable *depth)
{
  const InkJob          job    = ink_pixels_job ();
  const InkRect         place  = ink_pixels_rect (depth);
  g_autoptr (InkPixels) pixels = ink_pixels_read (depth, TRUE);
  g_autoptr (InkPlane)  now    = ink_pixels_as_data (pixels, 1);
  g_autoptr (InkPlane)  original =
      ink_parasite_is_changed (GIMP_ITEM (depth), now) ? ink_parasite_read_original (GIMP_ITEM (depth)) : NULL;
  InkTransform found;

  if (! original || ! ink_transform_find (original, now, &found, &job))
    found = ink_transform_none (now);
  found.shift = ink_vec_add (found.shift, (InkVec) { place.x, place.y });
  return found;
}

static gboolean
keeps_scale (const InkTransform *transform)
{
  return ink_vec_distance (transform->stretch, (InkVec) { 1, 1 }) < 1e-3f;
}

static gboolean
only_shifts (const InkTransform *transform)
{
  return ! ink_transform_turns (transform) && keeps_scale (transform);
}

static InkRect
scaled_size (const InkFit *fit, int width, int height)
{
  return (InkRect) { 0, 0, MAX (1, lroundf (width * fit->factor)), MAX (1, lroundf (height * fit->factor)) };
}

/* A render of another shape keeps its field of view along its longer side, as in most renderers. An image that has been
 * cropped or turned stays so. */
InkFit
ink_fit_find (GimpImage *image, GimpDrawable *depth, InkRect old, InkRect render)
{
  const int width = gimp_image_get_width (image), height = gimp_image_get_height (image);
  InkFit    fit = { depth ? find_transform (depth) : (InkTransform) { { old.width, old.height }, .stretch = { 1, 1 } },
                 render };

  fit.factor = MAX (render.width, render.height) / ink_max (fit.old.size.x, fit.old.size.y);
  fit.canvas = only_shifts (&fit.old) && ink_vec_length (fit.old.shift) < 0.5f && fit.old.size.x == width &&
                       fit.old.size.y == height
                   ? render
                   : scaled_size (&fit, width, height);
  return fit;
}

gboolean
ink_fit_resizes (const InkFit *fit, GimpImage *image)
{
  return fit->factor != 1 || fit->canvas.width != gimp_image_get_width (image) ||
         fit->canvas.height != gimp_image_get_height (image);
}

/* Where something of this size lies once it is scaled, in the middle of the canvas. */
static InkRect
centered (const InkFit *fit, int width, int height)
{
  const InkRect size = scaled_size (fit, width, height);

  return (InkRect) { (fit->canvas.width - size.width) / 2, (fit->canvas.height - size.height) / 2, size.width,
                     size.height };
}

void
ink_fit_resize (const InkFit *fit, GimpImage *image)
{
  const InkRect place = centered (fit, gimp_image_get_width (image), gimp_image_get_height (image));

  gimp_context_set_interpolation (GIMP_INTERPOLATION_CUBIC);
  gimp_image_scale (image, place.width, place.height);
  gimp_image_resize (image, fit->canvas.width, fit->canvas.height, place.x, place.y);
}

InkPlane *
ink_fit_plane (const InkFit *fit, const InkPlane *plane, const InkJob *job)
{
  return ink_plane_fit (plane, centered (fit, plane->width, plane->height), fit->canvas.width, fit->canvas.height, job);
}

/* Where a place in the new render lies in the image, to a pixel. */
static InkVec
place_of (const InkFit *fit, InkVec at)
{
  const InkVec from_middle = ink_vec_sub (at, (InkVec) { fit->render.width / 2.0f, fit->render.height / 2.0f });
  const InkVec place =
      ink_transform_place (&fit->old, ink_vec_step (ink_vec_scale (fit->old.size, 0.5f), from_middle, 1 / fit->factor));

  return (InkVec) { roundf (place.x * fit->factor), roundf (place.y * fit->factor) };
}

static void
lay_like_the_old (GimpLayer *layer, const InkFit *fit)
{
  const InkRect own    = ink_pixels_rect (GIMP_DRAWABLE (layer));
  const InkVec  corner = place_of (fit, (InkVec) { 0 });
  const InkVec  across =
      ink_vec_scale (ink_vec_sub (place_of (fit, (InkVec) { fit->render.width, 0 }), corner), 1.0f / fit->render.width);
  const InkVec down = ink_vec_scale (ink_vec_sub (place_of (fit, (InkVec) { 0, fit->render.height }), corner),
                                     1.0f / fit->render.height);

  gimp_context_set_interpolation (keeps_scale (&fit->old) ? GIMP_INTERPOLATION_NONE : GIMP_INTERPOLATION_CUBIC);
  if (! only_shifts (&fit->old))
    gimp_item_transform_matrix (GIMP_ITEM (layer), across.x, down.x, corner.x, across.y, down.y, corner.y, 0, 0, 1);
  else if (memcmp (&fit->canvas, &fit->render, sizeof fit->canvas) != 0 || ink_vec_length (fit->old.shift) >= 0.5f)
    gimp_layer_set_offsets (layer, own.x + (int) corner.x, own.y + (int) corner.y);
}

/* Its role, or -1 if Inkpass did not open it. */
static int
role_of (gpointer layer)
{
  InkTag           tag;
  g_autofree char *set = ink_parasite_read_tag (layer, &tag);

  return set ? (int) tag.role : -1;
}

/* Takes the old pass that @layer replaces out of @old: that of its name; or, if not @by_name, one in its role, and
 * first one that a drawing uses. */
static GimpLayer *
take_match (GPtrArray *old, GimpLayer *layer, gboolean by_name, GHashTable *used)
{
  g_autofree char *name = gimp_item_get_name (GIMP_ITEM (layer));
  const int        role = role_of (layer);
  int              best = -1;

  for (guint i = 0; i < old->len; i++)
    {
      g_autofree char *own = gimp_item_get_name (old->pdata[i]);

      if ((by_name ? g_str_equal (own, name) && role_of (old->pdata[i]) >= 0
                   : role != INK_ROLE_OTHER && role_of (old->pdata[i]) == role) &&
          (best < 0 || g_hash_table_contains (used, old->pdata[i])))
        best = (int) i;
    }
  return best < 0 ? NULL : g_ptr_array_remove_index (old, best);
}

static void
copy_mask (GimpLayer *layer, GimpLayer *old)
{
  GimpDrawable *from = GIMP_DRAWABLE (gimp_layer_get_mask (old));

  if (! from)
    return;
  gimp_layer_add_mask (layer, gimp_layer_create_mask (layer, GIMP_ADD_MASK_WHITE));
  gimp_layer_set_edit_mask (layer, FALSE);
  gimp_layer_set_apply_mask (layer, gimp_layer_get_apply_mask (old));

  GimpDrawable          *to    = GIMP_DRAWABLE (gimp_layer_get_mask (layer));
  const InkRect          there = ink_pixels_rect (from), here = ink_pixels_rect (to);
  g_autoptr (GeglBuffer) in = gimp_drawable_get_buffer (from), out = gimp_drawable_get_buffer (to);

  gegl_buffer_copy (in, NULL, GEGL_ABYSS_NONE, out, GEGL_RECTANGLE (there.x - here.x, there.y - here.y, 0, 0));
}

/* The old one goes first, so that its name is free. */
static void
take_place_of (GimpImage *image, GimpLayer *layer, GimpLayer *old, const char *name)
{
  gimp_item_set_visible (GIMP_ITEM (layer), gimp_item_get_visible (GIMP_ITEM (old)));
  gimp_item_set_color_tag (GIMP_ITEM (layer), gimp_item_get_color_tag (GIMP_ITEM (old)));
  gimp_layer_set_opacity (layer, gimp_layer_get_opacity (old));
  gimp_layer_set_mode (layer, gimp_layer_get_mode (old));
  copy_mask (layer, old);
  gimp_image_remove_layer (image, old);
  gimp_item_set_name (GIMP_ITEM (layer), name);
}

/* Whether a layer that is left over has more of the user's in it than an old pass: it shows, or is a copy of another.
 */
static gboolean
is_own (GimpItem *layer, GimpLayer **fresh)
{
  g_autofree char *name = gimp_item_get_name (layer);
  gboolean         own  = gimp_item_get_visible (layer);

  for (; *fresh && ! own; fresh++)
    {
      g_autofree char *other = gimp_item_get_name (GIMP_ITEM (*fresh));

      own = strstr (name, other) && role_of (layer) == role_of (*fresh);
    }
  return own;
}

static void
retire (GimpImage *image, GimpItem *layer, GimpLayer **fresh, GHashTable *used, GHashTable *swapped)
{
  gpointer role     = NULL;
  gboolean outdated = role_of (layer) >= 0;

  for (GimpLayer **other = fresh; *other && g_hash_table_lookup_extended (used, layer, NULL, &role); other++)
    outdated |= GPOINTER_TO_INT (role) != INK_ROLE_MASK && role_of (*other) == GPOINTER_TO_INT (role);
  if (! outdated)
    return;
  g_hash_table_insert (swapped, layer, NULL);
  if (role_of (layer) < 0 || is_own (layer, fresh) || ink_parasite_exists (layer, PARASITE_RETIRED))
    {
      g_autoptr (GKeyFile) record = ink_parasite_new ();

      ink_parasite_attach_tag (layer, (InkTag) { INK_ROLE_OTHER }, "/");
      ink_parasite_attach (layer, PARASITE_RETIRED, record);
    }
  else
    gimp_image_remove_layer (image, GIMP_LAYER (layer));
}

GHashTable *
ink_swap_passes (GimpImage *image, GimpImage *fresh, const InkFit *fit, GHashTable *used)
{
  g_autoptr (InkPasses)  all     = ink_passes_new (image, 0, 0);
  GPtrArray             *old     = all->candidates;
  g_autofree GimpLayer **layers  = gimp_image_get_layers (fresh);
  const gsize            count   = gimp_core_object_array_get_length ((GObject **) layers);
  g_autofree GimpLayer **matches = g_new0 (GimpLayer *, count + 1);
  GHashTable            *swapped = g_hash_table_new (NULL, NULL);
  GimpItem              *above   = old->len ? old->pdata[old->len - 1] : NULL;

  /* Fewer bits would flatten the depth. */
  if (gimp_image_get_precision (image) < GIMP_PRECISION_FLOAT_LINEAR)
    gimp_image_convert_precision (image, GIMP_PRECISION_FLOAT_LINEAR);
  for (int by_name = 1; by_name >= 0; by_name--)
    for (gsize i = 0; i < count; i++)
      matches[i] = matches[i] ? matches[i] : take_match (old, layers[i], by_name, used);
  for (gsize i = 0; i < count; i++)
    {
      GimpLayer       *layer  = gimp_layer_new_from_drawable (GIMP_DRAWABLE (layers[i]), image);
      g_autofree char *name   = gimp_item_get_name (GIMP_ITEM (layers[i]));
      GimpItem        *beside = matches[i] ? GIMP_ITEM (matches[i]) : above;

      gimp_item_set_name (GIMP_ITEM (layer), name);
      gimp_image_insert_layer (image, layer, beside ? GIMP_LAYER (gimp_item_get_parent (beside)) : NULL,
                               beside ? gimp_image_get_item_position (image, beside) + 1 : G_MAXINT);
      lay_like_the_old (layer, fit);
      if (matches[i])
        {
          take_place_of (image, layer, matches[i], name);
          g_hash_table_insert (swapped, matches[i], layer);
        }
      above = GIMP_ITEM (layer);
    }
  for (guint i = 0; i < old->len; i++)
    retire (image, old->pdata[i], layers, used, swapped);
  return swapped;
}

/* Takes over both arrays. */
static void
pair_up (GHashTable *twins, GimpItem **items, GimpItem **others)
{
  for (gsize i = 0; items[i] && others[i]; i++)
    {
      g_hash_table_insert (twins, items[i], others[i]);
      if (gimp_item_is_group (items[i]))
        pair_up (twins, gimp_item_get_children (items[i]), gimp_item_get_children (others[i]));
    }
  g_free (items);
  g_free (others);
}

GHashTable *
ink_swap_twins (GimpImage *image, GimpImage *duplicate)
{
  GHashTable *twins = g_hash_table_new (NULL, NULL);

  pair_up (twins, (GimpItem **) gimp_image_get_layers (image), (GimpItem **) gimp_image_get_layers (duplicate));
  return twins;
}
