#include "redraw/ink-apply.h"

#include "image/ink-layers.h"
#include "image/ink-parasites.h"

/* Marks a layer of paint that was taken off one of ours, and so belongs right above it. */
#define PARASITE_RETOUCH "inkpass-retouch"

typedef struct
{
  GimpItem *item;
  gboolean  content, position;
} Lock;

/* A lock guards against a stray brush, and not against a redraw that is asked for. Those of a group hold within it. */
static void
lift_locks (GimpItem *layer, GArray *lifted)
{
  for (GimpItem *item = layer; item; item = gimp_item_get_parent (item))
    {
      const Lock lock = { item, gimp_item_get_lock_content (item), gimp_item_get_lock_position (item) };

      if (! lock.content && ! lock.position)
        continue;
      gimp_item_set_lock_content (item, FALSE);
      gimp_item_set_lock_position (item, FALSE);
      g_array_append_val (lifted, lock);
    }
}

static void
restore_locks (const GArray *lifted)
{
  for (guint i = 0; i < lifted->len; i++)
    {
      const Lock *lock = &g_array_index (lifted, Lock, i);

      gimp_item_set_lock_content (lock->item, lock->content);
      gimp_item_set_lock_position (lock->item, lock->position);
    }
}

/* GIMP numbers a name that is taken. */
static gboolean
has_its_first_name (const InkChange *change)
{
  g_autofree char *name  = gimp_item_get_name (GIMP_ITEM (change->layer));
  g_auto (GStrv)   parts = g_regex_split_simple (" #\\d+$", name, 0, 0);

  return g_strcmp0 (parts[0], change->label) == 0 || g_strcmp0 (parts[0], _ (change->label)) == 0;
}

/* Whether nothing of the user's would go with the layer. Else it stays, empty, for when its part is drawn again. */
static gboolean
can_go (const InkChange *change)
{
  GimpLayer                      *layer   = change->layer;
  GimpItem                       *item    = GIMP_ITEM (layer);
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters (GIMP_DRAWABLE (layer));

  return change->index < 0 && ! change->moved && ! change->retouch.kept && ink_bitmap_is_blank (change->pixels) &&
         has_its_first_name (change) && ! gimp_layer_get_mask (layer) && ! (filters && *filters) &&
         gimp_item_get_visible (item) && gimp_item_get_color_tag (item) == GIMP_COLOR_TAG_NONE &&
         gimp_layer_get_opacity (layer) == 100 && gimp_layer_get_mode (layer) == GIMP_LAYER_MODE_NORMAL &&
         ! gimp_item_get_lock_content (item) && ! gimp_item_get_lock_position (item) &&
         ! gimp_item_get_lock_visibility (item) && ! gimp_layer_get_lock_alpha (layer);
}

/* With its mask, filters, mode and opacity, right above it. Takes over @name. */
static GimpLayer *
add_copy (GimpLayer *layer, char *name)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (layer));
  GimpLayer *copy  = gimp_layer_copy (layer);

  ink_parts_unmark (copy);
  gimp_item_set_name (GIMP_ITEM (copy), name);
  gimp_image_insert_layer (image, copy, GIMP_LAYER (gimp_item_get_parent (GIMP_ITEM (layer))),
                           gimp_image_get_item_position (image, GIMP_ITEM (layer)));
  g_free (name);
  return copy;
}

static void
set_aside (GimpLayer *layer, GPtrArray *copies)
{
  g_autofree char *name = gimp_item_get_name (GIMP_ITEM (layer));
  /* Translators: the name of a hidden copy of the layer %s. */
  GimpItem *copy = GIMP_ITEM (add_copy (layer, g_strdup_printf (_ ("%s before redraw"), name)));

  gimp_item_set_lock_visibility (copy, FALSE);
  gimp_item_set_visible (copy, FALSE);
  g_ptr_array_add (copies, gimp_item_get_name (copy));
}

static void
keep_paint (GimpLayer *layer, const InkBitmap *paint)
{
  g_autofree char     *name   = gimp_item_get_name (GIMP_ITEM (layer));
  g_autoptr (GKeyFile) record = ink_parasite_new ();
  /* Translators: the name of a layer with what the user had painted on the layer %s. */
  GimpLayer *copy = add_copy (layer, g_strdup_printf (_ ("%s retouch"), name));

  ink_parasite_attach (GIMP_ITEM (copy), PARASITE_RETOUCH, record);
  gimp_drawable_fill (GIMP_DRAWABLE (copy), GIMP_FILL_TRANSPARENT);
  ink_layers_write_rows (copy, 0, paint->rect.height, paint->data, NULL);
  gimp_drawable_update (GIMP_DRAWABLE (copy), 0, 0, paint->rect.width, paint->rect.height);
}

/* A layer has only one mask. If the user has switched that off, the erasures stay in the pixels, where the next redraw
 * finds them again. */
static void
keep_erasures (InkChange *change)
{
  const InkBitmap *kept = change->retouch.kept;
  GimpLayerMask   *mask = gimp_layer_get_mask (change->layer);

  if (mask && ! gimp_layer_get_apply_mask (change->layer))
    {
      for (gsize i = 0; i < ink_bitmap_pixels (kept); i++)
        change->pixels->data[4 * i + 3] = change->pixels->data[4 * i + 3] * kept->data[i] / 255;
      g_clear_pointer (&change->rest, ink_bitmap_free);
      return;
    }
  if (mask)
    ink_layers_save_for_undo (GIMP_DRAWABLE (mask));
  else
    {
      mask = gimp_layer_create_mask (change->layer, GIMP_ADD_MASK_WHITE);
      gimp_layer_add_mask (change->layer, mask);
      gimp_layer_set_edit_mask (change->layer, FALSE);
    }
  ink_layers_darken_mask (mask, kept, kept->rect);
}

static void
grow (GimpLayer *layer, InkRect rect)
{
  const InkRect before = ink_pixels_rect (GIMP_DRAWABLE (layer));

  if (! gimp_drawable_has_alpha (GIMP_DRAWABLE (layer)))
    gimp_layer_add_alpha (layer);
  if (before.width == rect.width && before.height == rect.height)
    return;
  gimp_layer_resize (layer, rect.width, rect.height, before.x - rect.x, before.y - rect.y);
  if (gimp_layer_get_mask (layer))
    ink_layers_darken_mask (gimp_layer_get_mask (layer), NULL, before);
}

void
ink_apply_frame (GimpLayer *layer, InkRect rect)
{
  g_autoptr (GArray) lifted = g_array_new (FALSE, FALSE, sizeof (Lock));

  lift_locks (GIMP_ITEM (layer), lifted);
  grow (layer, rect);
  restore_locks (lifted);
}

static void
change_layer (InkChange *change, GPtrArray *copies)
{
  g_autoptr (GArray) lifted = g_array_new (FALSE, FALSE, sizeof (Lock));
  const gboolean     goes   = can_go (change);

  lift_locks (GIMP_ITEM (change->layer), lifted);
  if (change->transformed)
    set_aside (change->layer, copies);
  grow (change->layer, change->pixels->rect);
  if (change->retouch.paint)
    keep_paint (change->layer, change->retouch.paint);
  if (change->retouch.kept)
    keep_erasures (change);
  if (goes)
    {
      gimp_image_remove_layer (gimp_item_get_image (GIMP_ITEM (change->layer)), change->layer);
      change->layer = NULL;
    }
  else
    {
      ink_layers_save_for_undo (GIMP_DRAWABLE (change->layer));
      ink_layers_write_where (change->layer, change->pixels, change->rest, change->where);
    }
  restore_locks (lifted);
}

/* Above all parts that it lies over in the drawing, and their retouches; the lowest part goes to the bottom. */
static int
position_for (const InkPlan *plan, guint index)
{
  GimpImage            *image    = gimp_item_get_image (plan->group);
  g_autofree GimpItem **children = gimp_item_get_children (plan->group);
  const int             count    = gimp_core_object_array_get_length ((GObject **) children);
  int                   position = count;

  for (guint i = 0; i < index; i++)
    {
      GimpItem *item = GIMP_ITEM (g_array_index (plan->changes, InkChange, i).layer);

      while (item && gimp_item_get_parent (item) != plan->group)
        item = gimp_item_get_parent (item);
      if (item)
        position = MIN (position, gimp_image_get_item_position (image, item));
    }
  while (position > 0 && position < count && ink_parasite_exists (children[position - 1], PARASITE_RETOUCH))
    position--;
  return position;
}

static void
add_layer (InkPlan *plan, guint index)
{
  InkChange    *change = &g_array_index (plan->changes, InkChange, index);
  GimpImage    *image  = gimp_item_get_image (plan->group);
  const InkRect rect   = change->pixels->rect;

  change->layer = ink_layers_new_at (image, _ (change->label), rect);
  ink_layers_write_rows (change->layer, 0, rect.height, change->pixels->data, change->rest ? change->rest->data : NULL);
  gimp_image_insert_layer (image, change->layer, GIMP_LAYER (plan->group), position_for (plan, index));
}

GArray *
ink_plan_apply (InkPlan *plan, GPtrArray *copies)
{
  GArray *parts = ink_parts_new ();

  for (guint i = 0; i < plan->changes->len; i++)
    {
      InkChange *change = &g_array_index (plan->changes, InkChange, i);

      if (change->layer)
        change_layer (change, copies);
      else if (! change->deleted)
        add_layer (plan, i);
      if (change->layer)
        ink_parts_mark (change->layer, change->label, g_steal_pointer (&change->original));
      if (change->layer || change->deleted)
        ink_parts_add (parts, change->label, change->layer);
    }
  return parts;
}
