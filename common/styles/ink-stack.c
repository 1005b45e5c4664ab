#include "styles/ink-stack.h"

static void
clear_item (gpointer item)
{
  ink_settings_free (((InkStackItem *) item)->settings);
}

GArray *
ink_stack_new (void)
{
  GArray *stack = g_array_new (FALSE, FALSE, sizeof (InkStackItem));

  g_array_set_clear_func (stack, clear_item);
  return stack;
}

GArray *
ink_stack_copy (const GArray *stack)
{
  GArray *copy = ink_stack_new ();

  for (guint i = 0; i < stack->len; i++)
    ink_stack_add (copy, ink_stack_item (stack, i)->style, ink_stack_item (stack, i)->settings);
  return copy;
}

InkSettings *
ink_stack_add (GArray *stack, const InkStyle *style, const InkSettings *settings)
{
  const InkStackItem item = { style, settings ? ink_settings_copy (settings) : ink_settings_new (&style->schema) };

  g_array_append_val (stack, item);
  return item.settings;
}

InkStyle
ink_stack_reader (const GArray *stack)
{
  InkStyle reader = *ink_stack_item (stack, 0)->style;

  for (guint i = 1; i < stack->len; i++)
    {
      reader.roles |= ink_stack_item (stack, i)->style->roles;
      reader.spare &= ink_stack_item (stack, i)->style->spare;
    }
  return reader;
}

gboolean
ink_stack_has (const GArray *stack, const char *name)
{
  for (guint i = 0; i < stack->len; i++)
    if (ink_settings_find (ink_stack_item (stack, i)->settings, name, NULL))
      return TRUE;
  return FALSE;
}

gboolean
ink_stack_set (const GArray *stack, const char *name, const char *text, GError **error)
{
  const gboolean known = ink_stack_has (stack, name);

  for (guint i = 0; i < stack->len; i++)
    if ((! known || ink_settings_find (ink_stack_item (stack, i)->settings, name, NULL)) &&
        ! ink_settings_set (ink_stack_item (stack, i)->settings, name, text, error))
      return FALSE;
  return TRUE;
}

gboolean
ink_stack_parse (const GArray *stack, const char *text, GError **error)
{
  g_auto (GStrv) pairs = ink_settings_split (text, error);

  for (char **pair = pairs; pair && *pair; pair++)
    {
      g_auto (GStrv) parts = g_strsplit (*pair, "=", 2);

      if (! ink_stack_set (stack, parts[0], parts[1], error))
        return FALSE;
    }
  return pairs != NULL;
}

struct _InkEasel
{
  InkPipeline *first; /* Draws nothing: the others are made beside it. */
  GPtrArray   *pipelines, *styles;
};

InkEasel *
ink_easel_new (void)
{
  const InkEasel easel = { NULL, g_ptr_array_new_with_free_func ((GDestroyNotify) ink_pipeline_free),
                           g_ptr_array_new () };

  return g_memdup2 (&easel, sizeof easel);
}

void
ink_easel_free (InkEasel *easel)
{
  if (! easel)
    return;
  g_ptr_array_unref (easel->pipelines);
  g_ptr_array_unref (easel->styles);
  ink_pipeline_free (easel->first);
  g_free (easel);
}

InkPipeline *
ink_easel_pipeline (InkEasel *easel, guint index, const InkStyle *style)
{
  if (! easel->first)
    easel->first = ink_pipeline_new (style);
  g_ptr_array_set_size (easel->pipelines, MAX (easel->pipelines->len, index + 1));
  g_ptr_array_set_size (easel->styles, easel->pipelines->len);
  if (easel->styles->pdata[index] != style)
    {
      ink_pipeline_free (easel->pipelines->pdata[index]);
      easel->pipelines->pdata[index] = ink_pipeline_new_beside (style, easel->first);
      easel->styles->pdata[index]    = (gpointer) style;
    }
  return easel->pipelines->pdata[index];
}

InkDrawing *
ink_easel_draw (InkEasel *easel, const GArray *stack, const InkSource *source, const InkJob *job, GError **error)
{
  g_autoptr (InkDrawing) whole = ink_drawing_new_stack (source->width, source->height);

  for (guint i = 0; i < stack->len; i++)
    {
      const InkStackItem    *item = ink_stack_item (stack, i);
      g_autoptr (InkDrawing) drawing =
          ink_pipeline_draw (ink_easel_pipeline (easel, i, item->style), source, item->settings, 0, job, error);

      if (! drawing)
        return NULL;
      ink_drawing_add_layer (whole, &(InkLayer) { item->style->title, .group = drawing });
    }
  return g_steal_pointer (&whole);
}
