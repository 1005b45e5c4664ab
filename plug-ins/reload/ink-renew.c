#include "reload/ink-renew.h"

#include "base/ink-limits.h"
#include "filter/ink-draw.h"
#include "image/ink-group.h"
#include "image/ink-origins.h"
#include "image/ink-parasites.h"
#include "image/ink-pixels.h"
#include "redraw/ink-apply.h"
#include "reload/ink-swap.h"
#include "styles/ink-cover.h"

/* What is kept for each run. */
typedef struct
{
  InkPasses    *passes;  /* Its choice among the old layers, or NULL. */
  InkObjectMap *objects; /* The old ones, if it lists any by their numbers. */
  InkDrawing   *former, *drawing;
} Item;

typedef struct
{
  InkBoard         *board;
  const InkRenewal *renewal;
  GArray           *items;
  GHashTable       *used; /* See ink_swap_passes(). */
  InkFit            fit;
  gboolean          resizes;
  InkJob            job;
} Work;

static InkRun *
run_at (const Work *work, guint index)
{
  return work->board->runs->pdata[index];
}

static Item *
item_at (const Work *work, guint index)
{
  return &g_array_index (work->items, Item, index);
}

static void
clear_item (gpointer data)
{
  Item *item = data;

  ink_passes_free (item->passes);
  ink_object_map_unref (item->objects);
  ink_drawing_unref (item->former);
  ink_drawing_unref (item->drawing);
}

static gboolean
lists_numbers (const InkSetting *setting)
{
  return setting->param->holds == INK_HOLDS_OBJECTS && ink_object_list_has_numbers (*(char **) setting->value);
}

static InkObjectMap *
map_objects (const Work *work, InkRun *run)
{
  gboolean wanted = FALSE;

  for (int i = 0; run->passes && i < run->settings->count; i++)
    wanted |= lists_numbers (&run->settings->items[i]);

  const InkSource *source = wanted ? ink_board_source (work->board, run, NULL) : NULL;

  return source ? ink_cover_map_source (source, &((InkCommonParams *) run->settings->values)->scene, &work->job, NULL)
                : NULL;
}

static void
carry_objects (const Work *work, InkRun *run, const InkObjectMap *before)
{
  g_autoptr (InkObjectMap) now = before ? map_objects (work, run) : NULL;

  for (int i = 0; now && i < run->settings->count; i++)
    if (lists_numbers (&run->settings->items[i]))
      {
        const InkSetting *setting = &run->settings->items[i];
        g_autofree char  *text    = ink_object_map_carry (before, now, *(char **) setting->value, &work->job);

        ink_param_parse (setting->param, text, setting->value, NULL);
      }
}

/* Takes from the old passes all that is needed of them. */
static void
look_back (Work *work)
{
  g_autoptr (InkPasses) any = ink_passes_new (work->board->image, INK_ROLE_BIT (INK_ROLE_DEPTH), 0);

  for (guint i = 0; i < work->items->len; i++)
    {
      InkRun                 *run    = run_at (work, i);
      g_autoptr (InkSettings) stored = ink_draw_former_settings (run);

      item_at (work, i)->objects = map_objects (work, run);
      item_at (work, i)->former  = stored ? ink_board_draw (work->board, run, stored, &work->job, NULL) : NULL;
      for (int role = 0; run->passes && role < INK_N_ROLES; role++)
        if (run->passes->chosen[role])
          g_hash_table_insert (work->used, run->passes->chosen[role], GINT_TO_POINTER (role));
      if (run->passes && run->passes->chosen[INK_ROLE_DEPTH])
        any->chosen[INK_ROLE_DEPTH] = run->passes->chosen[INK_ROLE_DEPTH];
    }
  for (guint i = 0; i < work->items->len; i++)
    item_at (work, i)->passes = g_steal_pointer (&run_at (work, i)->passes);
  ink_board_forget (work->board);
  ink_passes_complete (any, NULL);
  work->fit =
      ink_fit_find (work->board->image, any->chosen[INK_ROLE_DEPTH], work->renewal->old_size, work->renewal->size);
  work->resizes = ink_fit_resizes (&work->fit, work->board->image);
}

/* @map may be NULL. What it does not hold stays as it is. */
static gpointer
follow (GHashTable *map, gpointer layer)
{
  gpointer other = layer;

  if (map && layer)
    g_hash_table_lookup_extended (map, layer, NULL, &other);
  return other;
}

/* Gives each run its old choice of layers in @image, which may be a duplicate with these @twins, and may have had its
 * passes @swapped. */
static void
choose_passes (const Work *work, GimpImage *image, GHashTable *twins, GHashTable *swapped)
{
  for (guint i = 0; i < work->items->len; i++)
    {
      const InkPasses *old = item_at (work, i)->passes;
      InkRun          *run = run_at (work, i);

      if (! old)
        continue;
      ink_passes_free (run->passes);
      run->passes           = ink_passes_new (image, old->roles, old->spare);
      run->passes->declined = old->declined;
      for (int role = 0; role < INK_N_ROLES; role++)
        run->passes->chosen[role] = follow (swapped, follow (twins, old->chosen[role]));
      ink_passes_complete (run->passes, NULL);
    }
}

/* Returns what ink_swap_passes() does, or NULL. */
static GHashTable *
change_image (const Work *work, GimpImage *image, GHashTable *twins)
{
  g_autoptr (GHashTable) used = g_hash_table_new (NULL, NULL);
  GHashTableIter         each;
  gpointer               layer, role;

  for (g_hash_table_iter_init (&each, work->used); g_hash_table_iter_next (&each, &layer, &role);)
    g_hash_table_insert (used, follow (twins, layer), role);
  if (work->resizes)
    ink_fit_resize (&work->fit, image);

  GHashTable *swapped = work->renewal->passes ? ink_swap_passes (image, work->renewal->passes, &work->fit, used) : NULL;

  choose_passes (work, image, twins, swapped);
  return swapped;
}

static gboolean
draw_one (const Work *work, guint index, GError **error)
{
  InkRun            *run   = run_at (work, index);
  Item              *item  = item_at (work, index);
  g_autofree char   *name  = gimp_item_get_name (run->old);
  g_autoptr (GError) cause = NULL;

  carry_objects (work, run, item->objects);
  if (! run->passes && ! work->renewal->scan)
    ink_fail (&cause, INK_ERROR_INPUT, _ ("Stipple draws only scans."));
  else if (run->passes || ink_settings_parse (run->settings, work->renewal->view, &cause))
    item->drawing = ink_board_draw (work->board, run, NULL, &work->job, &cause);
  if (item->drawing)
    ink_plan_check_size (name, work->fit.canvas, item->drawing->layers->len, &cause);
  gimp_progress_update ((index + 1.0) / work->items->len);
  return ! cause || ink_fail (error, INK_ERROR_INPUT,
                              _ ("“%s” cannot be drawn from the new source, so nothing has been changed.\n%s"), name,
                              cause->message);
}

static gboolean
try_out (const Work *work, GError **error)
{
  GimpImage             *trial  = gimp_image_duplicate (work->board->image);
  g_autoptr (GHashTable) twins  = ink_swap_twins (work->board->image, trial);
  g_autoptr (GPtrArray)  groups = ink_group_list (trial, FALSE);
  gboolean               drawn  = TRUE;

  gimp_image_undo_disable (trial);
  gimp_selection_none (trial);
  for (guint i = groups->len; i-- > 0;)
    if (gimp_item_is_valid (groups->pdata[i]))
      gimp_image_remove_layer (trial, groups->pdata[i]);

  g_autoptr (GHashTable) swapped = change_image (work, trial, twins);

  ink_source_unref (work->board->scan);
  work->board->scan = work->renewal->scan ? ink_source_ref (work->renewal->scan) : NULL;
  for (guint i = 0; drawn && i < work->items->len; i++)
    drawn = draw_one (work, i, error);
  ink_board_forget (work->board);
  gimp_image_delete (trial);
  return drawn;
}

/* Scaling would mix a retouch with what Inkpass drew. So first a drawing with nothing in it is put in, which moves all
 * paint to layers of its own and all erasures to masks. */
static gboolean
set_retouch_aside (const Work *work, guint index, GError **error)
{
  InkRun                *run     = run_at (work, index);
  const InkDrawing      *drawing = item_at (work, index)->drawing;
  g_autoptr (InkDrawing) blank =
      ink_drawing_new_stack (gimp_image_get_width (run->image), gimp_image_get_height (run->image));
  g_autoptr (InkMarks) none = ink_marks_new ();

  for (guint i = 0; i < drawing->layers->len; i++)
    if (! ink_drawing_layer (drawing, i)->words)
      ink_drawing_add_marks (blank, ink_drawing_layer (drawing, i)->label, none, (InkMedium) { 0 });
  return ink_draw_put (run, blank, item_at (work, index)->former, &work->job, error) != NULL;
}

/* Tells the group's empty layers, which have been scaled, that they are as Inkpass left them. */
static void
settle_scaled (const Work *work, const InkRun *run)
{
  g_autoptr (GKeyFile)  record = ink_parasite_read (run->old, INK_PARASITE_DRAWING, NULL);
  g_autoptr (GArray)    parts  = ink_parts_find (run->old, record);
  g_autoptr (InkPlane)  area   = run->area ? ink_fit_plane (&work->fit, run->area, &work->job) : NULL;
  g_autoptr (InkBitmap) shares = area ? ink_bitmap_of_plane (area, 0, 0) : NULL,
                        blank  = ink_bitmap_new (work->fit.canvas, 4);
  g_autoptr (GBytes) stored    = ink_bitmap_store_whole (blank);

  for (guint i = 0; i < parts->len; i++)
    {
      const InkPart *part = &g_array_index (parts, InkPart, i);

      if (! part->layer)
        continue;
      ink_apply_frame (part->layer, work->fit.canvas);
      ink_parts_mark (part->layer, part->label, g_bytes_ref (stored));
    }
  ink_parasite_attach_bytes (run->old, INK_PARASITE_AREA, shares ? ink_bitmap_store_whole (shares) : NULL);
}

static gboolean
carry_out (const Work *work, GError **error)
{
  GimpImage             *image    = work->board->image;
  g_autofree GimpLayer **selected = gimp_image_get_selected_layers (image);
  GimpChannel           *kept     = gimp_selection_is_empty (image) ? NULL : GIMP_CHANNEL (gimp_selection_save (image));
  gboolean               sound    = TRUE;
  gsize                  count    = 0;

  gimp_selection_none (image);
  choose_passes (work, image, NULL, NULL);
  for (guint i = 0; sound && work->resizes && i < work->items->len; i++)
    sound = set_retouch_aside (work, i, error);

  g_autoptr (GHashTable) swapped = sound ? change_image (work, image, NULL) : NULL;

  for (guint i = 0; sound && i < work->items->len; i++)
    {
      if (work->resizes)
        settle_scaled (work, run_at (work, i));
      sound = ink_draw_put (run_at (work, i), item_at (work, i)->drawing,
                            work->resizes ? NULL : item_at (work, i)->former, &work->job, error) != NULL;
    }
  ink_parasite_attach_to_image (image, INK_PARASITE_SOURCE, work->renewal->source);
  if (kept)
    {
      gimp_image_select_item (image, GIMP_CHANNEL_OP_REPLACE, GIMP_ITEM (kept));
      gimp_image_remove_channel (image, kept);
    }
  for (GimpLayer **layer = selected; *layer; layer++)
    {
      GimpItem *now = follow (swapped, *layer);

      if (now && gimp_item_is_valid (now) && gimp_image_get_layer_by_tattoo (image, gimp_item_get_tattoo (now)))
        selected[count++] = GIMP_LAYER (now);
    }
  selected[count] = NULL;
  if (count)
    gimp_image_set_selected_layers (image, (const GimpLayer **) selected);
  return sound;
}

gboolean
ink_renew (InkBoard *board, const InkRenewal *renewal, GError **error)
{
  g_autoptr (GArray)     items = g_array_new (FALSE, TRUE, sizeof (Item));
  g_autoptr (GHashTable) used  = g_hash_table_new (NULL, NULL);
  g_autofree char       *name  = gimp_image_get_name (board->image);
  Work                   work  = { board, renewal, items, used, .job = ink_pixels_job () };

  g_array_set_clear_func (items, clear_item);
  g_array_set_size (items, board->runs->len);
  look_back (&work);
  if (! ink_limits_check (name, work.fit.canvas.width, work.fit.canvas.height, 1, error) || ! try_out (&work, error))
    return FALSE;

  /* The Cancel button in the status bar kills the plug-in, so it is taken away before the image is touched. */
  gimp_progress_end ();
  gimp_image_undo_group_start (board->image);

  const gboolean sound = carry_out (&work, error);

  gimp_image_undo_group_end (board->image);
  return sound;
}
