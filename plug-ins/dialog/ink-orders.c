#include "dialog/ink-orders.h"

#include "styles/ink-viewfinder.h"

typedef struct
{
  InkOrder     order;
  InkContext  *context;
  InkSettings *settings; /* The run's, or NULL. */
  InkPipeline *pipeline;
  gboolean     wants_objects;
  InkEasel    *easel;
  GArray      *stack; /* Or NULL. */
} Order;

static void
clear (gpointer data)
{
  Order *own = data;

  ink_context_unref (own->context);
  ink_settings_free (own->settings);
  g_clear_pointer (&own->stack, g_array_unref);
}

/* Takes over @taken, which @pipeline has drawn or failed to. */
static InkDrawing *
finish (Order *own, InkDrawing *taken, const InkPipeline *pipeline, const InkJob *job)
{
  g_autoptr (InkDrawing)   drawing = taken;
  g_autoptr (InkObjectMap) objects =
      own->wants_objects && ! own->order.objects ? ink_pipeline_objects (pipeline, job) : NULL;

  if (objects && ! ink_job_canceled (job))
    own->order.objects = g_steal_pointer (&objects);
  return drawing ? ink_context_surround (own->context, drawing) : NULL;
}

static InkDrawing *
draw_run (InkOrder *order, const InkJob *job, GError **error)
{
  Order *own = (Order *) order;

  return finish (own, ink_pipeline_draw (own->pipeline, order->source, own->settings, 0, job, error), own->pipeline,
                 job);
}

InkOrder *
ink_order_of_run (const InkRun *run, const InkSource *source, const InkContext *context, gboolean objects)
{
  const Order own = { { draw_run, clear, ink_style_frame (run->style, source, run->settings->values),
                        ink_source_ref (source) },
                      ink_context_ref (context),
                      ink_settings_copy (run->settings),
                      run->pipeline,
                      objects };

  return ink_order_new (&own, sizeof own);
}

static InkDrawing *
draw_stack (InkOrder *order, const InkJob *job, GError **error)
{
  Order                 *own     = (Order *) order;
  g_autoptr (InkDrawing) drawing = ink_easel_draw (own->easel, own->stack, order->source, job, error);

  return finish (own, g_steal_pointer (&drawing),
                 ink_easel_pipeline (own->easel, 0, ink_stack_item (own->stack, 0)->style), job);
}

InkOrder *
ink_order_of_stack (InkEasel *easel, const GArray *stack, const InkSource *source, const InkContext *context)
{
  const Order own = { { draw_stack, clear, { 0, 0, source->width, source->height }, ink_source_ref (source) },
                      ink_context_ref (context),
                      .wants_objects = TRUE,
                      easel,
                      ink_stack_copy (stack) };

  return ink_order_new (&own, sizeof own);
}

static InkDrawing *
draw_mesh (InkOrder *order, const InkJob *job, GError **error)
{
  const Order          *own    = (Order *) order;
  g_autoptr (InkSource) passes = ink_mesh_view_still (
      order->source->model, &((const InkViewfinderParams *) own->settings->values)->mesh, job, error);

  return passes ? ink_easel_draw (own->easel, own->stack, passes, job, error) : NULL;
}

InkOrder *
ink_order_of_mesh (InkEasel *easel, const InkRun *run)
{
  const Order own = { { draw_mesh, clear, ink_style_frame (run->style, NULL, run->settings->values),
                        ink_source_ref (run->model) },
                      .settings = ink_settings_copy (run->settings),
                      .easel    = easel,
                      .stack    = ink_stack_copy (run->stack) };

  return ink_order_new (&own, sizeof own);
}
