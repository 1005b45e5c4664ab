#include "export/ink-page.h"

#include "filter/ink-board.h"
#include "filter/ink-draw.h"
#include "image/ink-appearance.h"
#include "image/ink-flatten.h"
#include "image/ink-group.h"
#include "image/ink-parasites.h"
#include "image/ink-pixels.h"
#include "redraw/ink-edits.h"

typedef struct
{
  InkBoard  *board;
  GPtrArray *pixels; /* The names of the layers that are kept as such, and why where that is not plain. */
  gboolean   begun;  /* With the lowest drawing. What lies under that is left out. */
} Gathering;

/* Whether anything that shows in a group has a mode that changes what lies under it. */
static gboolean
mixes_within (GimpItem *layer)
{
  g_autoptr (GPtrArray) inner = gimp_item_is_group (layer) ? ink_flatten_visible (NULL, layer) : NULL;
  gboolean              found = FALSE;

  for (guint i = 0; inner && i < inner->len && ! found; i++)
    found = ! ink_flatten_is_normal (inner->pdata[i]) || mixes_within (inner->pdata[i]);
  return found;
}

static gboolean
holds_drawing (const Gathering *gathering, GimpItem *layer)
{
  g_autoptr (GPtrArray) groups = ink_group_list (gathering->board->image, TRUE);

  for (guint i = 0; i < groups->len; i++)
    for (GimpItem *item = groups->pdata[i]; item; item = gimp_item_get_parent (item))
      if (item == layer)
        return TRUE;
  return FALSE;
}

/* @cause may be NULL. */
static void
add_pixels (const Gathering *gathering, const GPtrArray *layers, const char *cause, InkDrawing *stack)
{
  g_autoptr (GdkPixbuf) picture = ink_flatten (gathering->board->image, layers);
  g_autofree char      *name    = gimp_item_get_name (layers->pdata[layers->len - 1]);

  g_ptr_array_add (gathering->pixels, g_strjoin (": ", name, cause, NULL));
  ink_drawing_add_layer (stack, &(InkLayer) { g_intern_string (name), .picture = picture });
}

static gboolean
add_drawing (const Gathering *gathering, GimpItem *group, InkDrawing *stack, GError **error)
{
  const InkJob         job    = ink_pixels_job ();
  g_autoptr (GKeyFile) stored = ink_run_read_record (group, error);
  InkRun              *run    = NULL;

  if (! stored)
    return FALSE;
  if (ink_group_is_mixed (stored))
    return ink_fail (error, INK_ERROR_INPUT, _ ("Parts of it were drawn with other settings."));
  if (! ink_parts_are_listed (stored))
    return ink_fail (error, INK_ERROR_INPUT, _ ("It comes from an earlier Inkpass. Redraw it to get vectors."));
  for (guint i = 0; i < gathering->board->runs->len; i++)
    run = ((InkRun *) gathering->board->runs->pdata[i])->old == group ? gathering->board->runs->pdata[i] : run;

  g_autoptr (InkDrawing) drawing = run ? ink_board_draw (gathering->board, run, NULL, &job, error) : NULL;

  if (! drawing || drawing->width != stack->width || drawing->height != stack->height)
    return FALSE;

  g_autoptr (GKeyFile) record = ink_draw_record (run);
  g_autoptr (InkEdits) edits  = ink_edits_read (group, record, FALSE);

  ink_edits_apply (edits, drawing, stack);
  ink_edits_list_pixels (edits, gathering->pixels);
  return TRUE;
}

static void add_layers (Gathering *gathering, GimpItem *group, InkDrawing *stack);

static void
add_layer (Gathering *gathering, GimpItem *layer, InkDrawing *stack)
{
  g_autoptr (GPtrArray) alone = g_ptr_array_new_from_array ((gpointer[]) { layer }, 1, NULL, NULL, NULL);
  g_autoptr (GError)    cause = NULL;
  const gboolean        plain = ! ink_appearance_has_filters (GIMP_DRAWABLE (layer));

  if (ink_parasite_exists (layer, INK_PARASITE_DRAWING))
    {
      if (plain && add_drawing (gathering, layer, stack, &cause))
        return;
    }
  else if (plain && holds_drawing (gathering, layer) && ! gimp_layer_get_mask (GIMP_LAYER (layer)))
    {
      g_autoptr (InkDrawing) inner = ink_drawing_new_stack (stack->width, stack->height);
      g_autofree char       *name  = gimp_item_get_name (layer);

      add_layers (gathering, layer, inner);
      ink_drawing_add_layer (stack,
                             &(InkLayer) { g_intern_string (name), .group = inner,
                                           .faded = 1 - (float) gimp_layer_get_opacity (GIMP_LAYER (layer)) / 100 });
      return;
    }
  add_pixels (gathering, alone, cause ? cause->message : NULL, stack);
}

/* Only GIMP knows what its modes do, so a layer in one of them becomes a picture together with all that is under it.
 * The mode of the lowest has nothing to act on. */
static void
add_layers (Gathering *gathering, GimpItem *group, InkDrawing *stack)
{
  g_autoptr (GPtrArray) layers = ink_flatten_visible (gathering->board->image, group);
  guint                 mixed  = 0;

  while (! gathering->begun && layers->len && ! holds_drawing (gathering, layers->pdata[0]))
    g_ptr_array_remove_index (layers, 0);
  for (guint i = 0; i < layers->len; i++)
    mixed = (i > 0 && ! ink_flatten_is_normal (layers->pdata[i])) || mixes_within (layers->pdata[i]) ? i + 1 : mixed;
  if (mixed)
    {
      g_autoptr (GPtrArray) under = g_ptr_array_new_from_array (layers->pdata, mixed, NULL, NULL, NULL);

      add_pixels (gathering, under, _ ("Its mode is not Normal, so all that lies under it is in its picture too."),
                  stack);
    }
  for (guint i = mixed; i < layers->len; i++)
    {
      gathering->begun |= i > 0;
      add_layer (gathering, layers->pdata[i], stack);
    }
}

InkDrawing *
ink_page_gather (GimpImage *image, char **remark, GError **error)
{
  g_autoptr (GPtrArray) groups = ink_group_list (image, TRUE),
                        pixels = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (InkBoard) board   = ink_board_new (image);

  if (groups->len == 0)
    return ink_board_refuse_empty (error);
  for (guint i = 0; i < groups->len; i++)
    ink_board_add_group (board, groups->pdata[i], NULL);

  InkDrawing *page = ink_drawing_new_stack (gimp_image_get_width (image), gimp_image_get_height (image));

  add_layers (&(Gathering) { board, pixels }, NULL, page);

  g_autofree char *names = g_strjoinv ("\n", (char **) pixels->pdata);

  *remark = pixels->len ? g_strdup_printf (_ ("These layers hold your own painting or changes, so they are exported as "
                                              "pixels and not as vectors:\n%s"),
                                           names)
                        : NULL;
  return page;
}
