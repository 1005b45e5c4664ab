#include "redraw/ink-plan.h"

#include "base/ink-limits.h"
#include "drawing/ink-raster.h"
#include "image/ink-group.h"
#include "image/ink-layers.h"
#include "image/ink-parasites.h"
#include "retouch/ink-align.h"

/* Kept for each layer; and needed for the one that is being worked on. */
#define BYTES_KEPT 14
#define BYTES_AT_WORK 40

/* A layer as it is found, in the image's coordinates. */
typedef struct
{
  InkBitmap *now, *original;
  InkRect    frame; /* Where the old drawing lies. */
} Found;

static void
clear_found (gpointer data)
{
  ink_bitmap_free (((Found *) data)->now);
  ink_bitmap_free (((Found *) data)->original);
}

static void
clear_change (gpointer data)
{
  InkChange *change = data;

  g_free (change->label);
  ink_bitmap_free (change->pixels);
  ink_bitmap_free (change->where);
  ink_bitmap_free (change->rest);
  ink_retouch_clear (&change->retouch);
  g_clear_pointer (&change->original, g_bytes_unref);
}

void
ink_plan_free (InkPlan *plan)
{
  g_array_unref (plan->changes);
  ink_plane_unref (plan->area);
  g_free (plan);
}

static GArray *
list_changes (const GArray *parts, const InkDrawing *drawing, const InkDrawing *former)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (InkChange));

  g_array_set_clear_func (changes, clear_change);
  for (guint i = 0; i < drawing->layers->len; i++)
    {
      const char     *label  = ink_drawing_layer (drawing, i)->label;
      const InkChange change = { g_strdup (label), .deleted = ink_drawing_find (former, label) >= 0, .index = i };

      g_array_append_val (changes, change);
    }
  for (guint i = 0; i < parts->len; i++)
    {
      const InkPart *part  = &g_array_index (parts, InkPart, i);
      const int      index = ink_drawing_find (drawing, part->label);

      if (index >= 0)
        {
          g_array_index (changes, InkChange, index).layer   = part->layer;
          g_array_index (changes, InkChange, index).deleted = ! part->layer;
        }
      else if (part->layer)
        g_array_append_val (changes, ((InkChange) { g_strdup (part->label), part->layer, .index = -1 }));
    }
  return changes;
}

/* All of it, whatever is selected, with its corner at that of @frame. NULL for an @index of -1. @rest may be NULL. */
static InkBitmap *
render (const InkDrawing *drawing, int index, InkRect frame, InkBitmap **rest, const InkJob *job)
{
  if (index < 0)
    return NULL;

  InkDrawing whole = *drawing;

  whole.selection = NULL;

  const InkRect rect = { frame.x, frame.y, whole.width, whole.height };
  guint8 *fine = NULL, *bytes = rest ? ink_raster_layer_deep (&whole, index, ink_view_whole (&whole, 1), &fine, job)
                                     : ink_raster_layer (&whole, index, ink_view_whole (&whole, 1), job);

  if (fine)
    *rest = ink_bitmap_new_take (rect, 4, fine);
  return ink_bitmap_new_take (rect, 4, bytes);
}

/* Leaves the original NULL if it is not to be found in the layer. */
static Found
study (const InkChange *change, const InkDrawing *former, const InkJob *job)
{
  g_autoptr (InkBitmap) original =
      former ? render (former, ink_drawing_find (former, change->label), (InkRect) { 0 }, NULL, job)
             : ink_parts_original (change->layer);
  Found found = { ink_layers_read (change->layer) };

  if (! original)
    return found;

  const InkRect         stored  = original->rect;
  g_autoptr (InkBitmap) rounded = ink_bitmap_cut (original, stored);

  ink_layers_round_like (change->layer, rounded);
  if (ink_align (rounded, found.now, ! former))
    {
      found.frame    = (InkRect) { rounded->rect.x - stored.x, rounded->rect.y - stored.y };
      found.original = g_steal_pointer (&rounded);
    }
  return found;
}

/* A drawing stays where the user has put it. But where the render has moved with it, or the canvas around both, the new
 * drawing has that shift in it already; and on a render that has been cropped or scaled, it starts afresh. */
static InkRect
place_frame (InkRect old, GKeyFile *stored, GKeyFile *record, const InkDrawing *drawing)
{
  const InkRect  size = ink_group_size (stored), before = ink_group_anchor (stored), now = ink_group_anchor (record);
  const InkRect  relative = { old.x - (now.x - before.x), old.y - (now.y - before.y), drawing->width, drawing->height };
  const gboolean same_canvas = ! size.width || (size.width == drawing->width && size.height == drawing->height);

  if (same_canvas && (relative.x || relative.y))
    return (InkRect) { old.x, old.y, drawing->width, drawing->height };
  return before.width == now.width && before.height == now.height ? relative
                                                                  : (InkRect) { 0, 0, drawing->width, drawing->height };
}

gboolean
ink_plan_find_retouch (GimpLayer *layer, GKeyFile *stored, GKeyFile *record, InkRetouch *retouch)
{
  GimpImage       *image  = gimp_item_get_image (GIMP_ITEM (layer));
  const InkDrawing canvas = { gimp_image_get_width (image), gimp_image_get_height (image) };
  Found            found  = study (&(InkChange) { .layer = layer }, NULL, NULL);
  const InkRect    frame  = place_frame (found.frame, stored, record, &canvas);
  const gboolean   lies   = found.original && frame.x == 0 && frame.y == 0;

  if (lies)
    {
      const InkRect         rect     = { 0, 0, canvas.width, canvas.height };
      g_autoptr (InkBitmap) original = ink_bitmap_cut (found.original, rect), now = ink_bitmap_cut (found.now, rect),
                            all = ink_bitmap_new_filled (rect, 1, 255);

      *retouch = ink_retouch_find (original, now, all);
    }
  clear_found (&found);
  return lies;
}

static gboolean
same_corner (InkRect a, InkRect b)
{
  return a.x == b.x && a.y == b.y;
}

/* One of the layers that lie where most do, or NULL if no original was found. */
static const Found *
find_leader (const GArray *all)
{
  const Found *leader = NULL;
  guint        most   = 0;

  for (guint i = 0; i < all->len; i++)
    {
      const Found *one   = &g_array_index (all, Found, i);
      guint        count = 0;

      for (guint k = 0; one->original && k < all->len; k++)
        count +=
            g_array_index (all, Found, k).original && same_corner (one->frame, g_array_index (all, Found, k).frame);
      if (count > most)
        leader = one;
      most = MAX (most, count);
    }
  return leader;
}

/* Where the old drawing was, and where it is redrawn. */
typedef struct
{
  const InkBitmap *area, *selection; /* Either may be NULL for all. The first has the drawing's coordinates. */
} Limits;

static InkBitmap *
covered_in (InkRect frame, InkRect old, const Limits *limits)
{
  if (! limits->area)
    return ink_bitmap_new_filled (frame, 1, 255);

  InkBitmap placed = *limits->area;

  placed.rect.x = old.x;
  placed.rect.y = old.y;
  return ink_bitmap_cut (&placed, frame);
}

static InkPlane *
new_area (InkRect frame, InkRect old, const Limits *limits)
{
  g_autoptr (InkBitmap) covered  = covered_in (frame, old, limits);
  g_autoptr (InkBitmap) selected = ink_bitmap_cut (limits->selection ? limits->selection : covered, frame);
  guint8                least    = 255;

  for (gsize i = 0; i < ink_bitmap_pixels (covered); i++)
    {
      covered->data[i] = MAX (covered->data[i], selected->data[i]);
      least            = MIN (least, covered->data[i]);
    }
  return least < 255 ? ink_bitmap_to_plane (covered) : NULL;
}

static void
work_out (InkChange *change, const Found *found, const InkDrawing *drawing, const Limits *limits, gboolean deep,
          const InkJob *job)
{
  const InkRect         rect     = found->now ? ink_rect_union (found->now->rect, change->frame) : change->frame;
  g_autoptr (InkBitmap) nothing  = ink_bitmap_new ((InkRect) { 0 }, 4);
  g_autoptr (InkBitmap) rest     = NULL;
  g_autoptr (InkBitmap) drawn    = render (drawing, change->index, change->frame, deep ? &rest : NULL, job);
  g_autoptr (InkBitmap) fresh    = ink_bitmap_cut (drawn ? drawn : nothing, rect);
  g_autoptr (InkBitmap) framed   = covered_in (change->frame, found->frame, limits);
  g_autoptr (InkBitmap) covered  = ink_bitmap_cut (framed, rect);
  g_autoptr (InkBitmap) selected = ink_bitmap_cut (limits->selection ? limits->selection : framed, change->frame);

  change->where  = ink_bitmap_cut (selected, rect);
  change->rest   = rest ? ink_bitmap_cut (rest, rect) : NULL;
  change->pixels = ink_bitmap_cut (found->now ? found->now : nothing, rect);

  g_autoptr (InkBitmap) original = ink_bitmap_cut (found->original ? found->original : change->pixels, rect);

  change->retouch = ink_retouch_find (original, change->pixels, change->where);
  ink_retouch_renew (original, fresh, change->where, covered);
  for (gsize i = 0; i < ink_bitmap_pixels (original); i++)
    if (change->where->data[i])
      memcpy (change->pixels->data + 4 * i, original->data + 4 * i, 4);

  original->rect.x -= change->frame.x;
  original->rect.y -= change->frame.y;
  change->original = ink_bitmap_store_whole (original);
}

gboolean
ink_plan_check_size (const char *name, InkRect size, guint layers, GError **error)
{
  return ink_limits_check (name, size.width, size.height, BYTES_KEPT * layers + BYTES_AT_WORK, error);
}

static gboolean
check_size (const InkPlan *plan, const InkDrawing *drawing, GError **error)
{
  g_autofree char *name = gimp_item_get_name (plan->group);

  return ink_plan_check_size (name,
                              ink_rect_union (ink_pixels_rect (GIMP_DRAWABLE (plan->group)),
                                              (InkRect) { 0, 0, drawing->width, drawing->height }),
                              plan->changes->len, error);
}

InkPlan *
ink_plan_new (GimpItem *group, GKeyFile *record, const InkDrawing *drawing, const InkDrawing *former, const InkJob *job,
              GError **error)
{
  g_autoptr (GKeyFile) stored = ink_parasite_read (group, INK_PARASITE_DRAWING, error);

  if (! stored)
    return NULL;

  g_autoptr (GArray)  parts = ink_parts_find (group, stored);
  g_autoptr (GArray)  all   = g_array_new (FALSE, TRUE, sizeof (Found));
  g_autoptr (InkPlan) plan  = g_memdup2 (&(InkPlan) { group, list_changes (parts, drawing, former) }, sizeof (InkPlan));
  InkChange          *changes = (InkChange *) plan->changes->data;

  if (! check_size (plan, drawing, error))
    return NULL;
  g_array_set_clear_func (all, clear_found);
  g_array_set_size (all, plan->changes->len);
  for (guint i = 0; i < all->len; i++)
    if (changes[i].layer)
      g_array_index (all, Found, i) = study (&changes[i], former, job);

  const Found  *leader = find_leader (all);
  const InkRect old    = leader ? leader->frame : (InkRect) { 0 };
  const InkRect frame =
      leader ? place_frame (old, stored, record, drawing) : (InkRect) { 0, 0, drawing->width, drawing->height };
  g_autoptr (InkBitmap) area      = leader ? ink_parasite_read_bitmap (group, INK_PARASITE_AREA, 1) : NULL;
  g_autoptr (InkPlane)  shares    = ink_pixels_read_selection (gimp_item_get_image (group));
  g_autoptr (InkBitmap) selection = shares ? ink_bitmap_of_plane (shares, 0, 0) : NULL;
  const Limits          limits    = { area, selection };

  plan->area = new_area (frame, old, &limits);
  for (guint i = 0; i < all->len; i++)
    {
      Found *found = &g_array_index (all, Found, i);

      found->frame           = found->original ? found->frame : old;
      changes[i].frame       = found->original ? place_frame (found->frame, stored, record, drawing) : frame;
      changes[i].moved       = ! same_corner (changes[i].frame, frame);
      changes[i].transformed = found->now && ! found->original;
      if (! changes[i].deleted)
        work_out (&changes[i], found, drawing, &limits, ink_layers_are_deep (gimp_item_get_image (group)), job);
      g_clear_pointer (&found->now, ink_bitmap_free);
      g_clear_pointer (&found->original, ink_bitmap_free);
      ink_job_report (job, (i + 1.0) / all->len);
    }
  return g_steal_pointer (&plan);
}
