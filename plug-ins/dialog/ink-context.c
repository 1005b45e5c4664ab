#include "dialog/ink-context.h"

#include "image/ink-flatten.h"
#include "image/ink-pixels.h"

/* Any may be NULL. */
struct _InkContext
{
  GdkPixbuf *under, *over;
  InkEdits  *edits;

  /* A redraw changes only what is selected. The rest stays as the image is now. */
  GdkPixbuf *now;
  InkPlane  *unselected;
};

/* Adds what lies under and over @item in the groups around it, from the outermost in. */
static void
sort_around (GimpImage *image, GimpItem *item, GPtrArray *under, GPtrArray *over)
{
  GimpItem             *parent   = gimp_item_get_parent (item);
  g_autoptr (GPtrArray) siblings = ink_flatten_visible (image, parent);
  const int             position = gimp_image_get_item_position (image, item);
  int                   above    = 0;

  if (parent)
    sort_around (image, parent, under, over);
  for (guint i = 0; i < siblings->len; i++)
    if (gimp_image_get_item_position (image, siblings->pdata[i]) > position)
      g_ptr_array_add (under, siblings->pdata[i]);
    else if (siblings->pdata[i] != item)
      g_ptr_array_insert (over, above++, siblings->pdata[i]);
}

InkContext *
ink_context_read (GimpImage *image, GimpItem *group, GKeyFile *record)
{
  InkContext           *context = g_atomic_rc_box_new0 (InkContext);
  g_autoptr (GPtrArray) all = ink_flatten_visible (image, NULL), under = g_ptr_array_new (), over = g_ptr_array_new ();

  if (group)
    sort_around (image, group, under, over);
  context->under = ink_flatten (image, group ? under : all);
  if (! group)
    return context;
  context->over       = ink_flatten (image, over);
  context->edits      = ink_edits_read (group, record, TRUE);
  context->unselected = ink_pixels_read_selection (image);
  context->now        = context->unselected ? ink_flatten (image, all) : NULL;
  for (gsize i = 0; context->unselected && i < ink_plane_pixels (context->unselected); i++)
    context->unselected->data[i] = 1 - context->unselected->data[i];
  return context;
}

InkContext *
ink_context_ref (const InkContext *context)
{
  return context ? g_atomic_rc_box_acquire ((InkContext *) context) : NULL;
}

static void
clear (gpointer data)
{
  InkContext *context = data;

  g_clear_object (&context->under);
  g_clear_object (&context->over);
  g_clear_object (&context->now);
  ink_edits_unref (context->edits);
  ink_plane_unref (context->unselected);
}

void
ink_context_unref (InkContext *context)
{
  if (context)
    g_atomic_rc_box_release_full (context, clear);
}

static void
add_picture (InkDrawing *stack, GdkPixbuf *picture, InkPlane *veil)
{
  if (picture)
    ink_drawing_add_layer (stack, &(InkLayer) { "", .picture = picture, .veil = veil });
}

InkDrawing *
ink_context_surround (const InkContext *context, const InkDrawing *drawing)
{
  if (! context)
    return ink_drawing_ref (drawing);

  InkDrawing *stack = ink_drawing_new_stack (drawing->width, drawing->height);

  add_picture (stack, context->under, NULL);
  if (context->edits)
    ink_edits_apply (context->edits, drawing, stack);
  else
    ink_drawing_add_layer (stack, &(InkLayer) { "", .group = (InkDrawing *) drawing });
  add_picture (stack, context->over, NULL);
  add_picture (stack, context->now, context->unselected);
  return stack;
}
