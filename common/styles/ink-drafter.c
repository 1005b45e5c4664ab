#include "styles/ink-drafter.h"

#include "sources/passes/ink-restore.h"

/* On the shorter side of a draft's passes. */
#define LINES 270

/* In microseconds: what takes no longer needs no draft. */
#define QUICK 100000

struct _InkDrafter
{
  InkSource *source, *coarse; /* The second may be NULL. */
  InkEasel  *easel;
};

InkDrafter *
ink_drafter_new (void)
{
  return g_memdup2 (&(InkDrafter) { .easel = ink_easel_new () }, sizeof (InkDrafter));
}

void
ink_drafter_free (InkDrafter *drafter)
{
  ink_easel_free (drafter->easel);
  ink_source_unref (drafter->coarse);
  ink_source_unref (drafter->source);
  g_free (drafter);
}

static const InkSource *
coarse_of (InkDrafter *drafter, const InkSource *source, const InkJob *job)
{
  if (source != drafter->source)
    {
      ink_source_unref (drafter->source);
      ink_source_unref (drafter->coarse);
      drafter->source = ink_source_ref (source);
      drafter->coarse = ink_source_coarsen (source, LINES, &(InkJob) { job->threads });
    }
  return drafter->coarse;
}

InkDrawing *
ink_drafter_draw (InkDrafter *drafter, InkPipeline *pipeline, const InkStyle *style, const InkSource *source,
                  const InkSettings *settings, const InkJob *job)
{
  if (ink_pipeline_estimate (pipeline, source, settings) < QUICK)
    return NULL;
  if (style->viewer)
    return ink_pipeline_glance (pipeline, source, settings, job);
  return coarse_of (drafter, source, job) ? ink_pipeline_draw (ink_easel_pipeline (drafter->easel, 0, style),
                                                               drafter->coarse, settings, 0, job, NULL)
                                          : NULL;
}

InkDrawing *
ink_drafter_draw_stack (InkDrafter *drafter, InkEasel *easel, const GArray *stack, const InkSource *source,
                        const InkJob *job)
{
  gint64 time = 0;

  for (guint i = 0; i < stack->len; i++)
    time += ink_pipeline_estimate (ink_easel_pipeline (easel, i, ink_stack_item (stack, i)->style), source,
                                   ink_stack_item (stack, i)->settings);
  return time >= QUICK && coarse_of (drafter, source, job)
             ? ink_easel_draw (drafter->easel, stack, drafter->coarse, job, NULL)
             : NULL;
}
