#include "dialog/ink-orders.h"

#include "styles/ink-viewfinder.h"

typedef struct
{
  InkOrder        order;
  InkContext     *context;
  const InkStyle *style; /* These three are the run's, or NULL. */
  InkSettings    *settings;
  InkPipeline    *pipeline;
  gboolean        wants_objects;
  InkEasel       *easel;
  GArray         *stack; /* Or NULL. */
} Order;

static void
clear (gpointer data)
{
  Order *own = data;

  ink_context_unref (own->context);
  ink_settings_free (own->settings);
  g_clear_pointer (&own->stack, g_array_unref);
}

/* Takes over @taken, which may be NULL. */
static InkDrawing *
surround (const Order *own, InkDrawing *taken)
{
  g_autoptr (InkDrawing) drawing = taken;

  return drawing ? ink_context_surround (own->context, drawing) : NULL;
}

/* The same, after @pipeline has drawn it or failed to. */
static InkDrawing *
finish (Order *own, InkDrawing *taken, const InkPipeline *pipeline, const InkJob *job)
{
  g_autoptr (InkObjectMap) objects =
      own->wants_objects && ! own->order.objects ? ink_pipeline_objects (pipeline, job) : NULL;

  if (objects && ! ink_job_canceled (job))
    own->order.objects = g_steal_pointer (&objects);
  return surround (own, taken);
}

static InkDrawing *
draw_run (InkOrder *order, const InkJob *job, GError **error)
{
  Order *own = (Order *) order;

  return finish (own, ink_pipeline_draw (own->pipeline, order->source, own->settings, 0, job, error), own->pipeline,
                 job);
}

static InkDrawing *
draft_run (InkOrder *order, InkDrafter *drafter, const InkJob *job)
{
  const Order *own = (Order *) order;

  return surround (own, ink_drafter_draw (drafter, own->pipeline, own->style, order->source, own->settings, job));
}

/* The run's stack, of its view of its mesh. The shaded model tells where the parts are. */
static InkDrawing *
draw_mesh (InkOrder *order, const InkJob *job, GError **error)
{
  const Order           *own    = (Order *) order;
  g_autoptr (InkDrawing) shaded = draw_run (order, job, error);
  g_autoptr (InkSource)  passes =
      shaded ? ink_mesh_view_still (order->source->model, &((const InkViewfinderParams *) own->settings->values)->mesh,
                                     job, error)
              : NULL;

  return passes ? ink_easel_draw (own->easel, own->stack, passes, job, error) : NULL;
}

static InkDrawing *
draft_mesh (InkOrder *order, G_GNUC_UNUSED InkDrafter *drafter, const InkJob *job)
{
  const Order *own    = (Order *) order;
  InkDrawing  *glance = ink_pipeline_glance (own->pipeline, order->source, own->settings, job);

  return glance ? glance : ink_pipeline_draw (own->pipeline, order->source, own->settings, 0, job, NULL);
}

InkOrder *
ink_order_of_run (InkEasel *easel, const InkRun *run, const InkSource *source, const InkContext *context,
                  gboolean objects)
{
  const Order own = { { run->stack ? draw_mesh : draw_run, clear,
                        ink_style_frame (run->style, source, run->settings->values), ink_source_ref (source),
                        .draft = run->stack ? draft_mesh : draft_run },
                      ink_context_ref (context),
                      run->style,
                      ink_settings_copy (run->settings),
                      run->pipeline,
                      objects,
                      easel,
                      run->stack ? ink_stack_copy (run->stack) : NULL };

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

static InkDrawing *
draft_stack (InkOrder *order, InkDrafter *drafter, const InkJob *job)
{
  const Order *own = (Order *) order;

  return surround (own, ink_drafter_draw_stack (drafter, own->easel, own->stack, order->source, job));
}

InkOrder *
ink_order_of_stack (InkEasel *easel, const GArray *stack, const InkSource *source, const InkContext *context)
{
  const Order own = {
    { draw_stack, clear, { 0, 0, source->width, source->height }, ink_source_ref (source), .draft = draft_stack },
    ink_context_ref (context),
    .wants_objects = TRUE,
    easel,
    ink_stack_copy (stack)
  };

  return ink_order_new (&own, sizeof own);
}
