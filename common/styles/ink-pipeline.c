#include "styles/ink-pipeline.h"

#include "base/ink-lap.h"
#include "base/ink-memory.h"
#include "base/ink-random.h"

#define STAGES (INK_STAGE_PEN + 1)

struct _InkPipeline
{
  const InkStyle *style;
  InkSource      *source;
  float           time;
  gboolean        thrifty; /* Its source is its own, and serves one more drawing only. */
  gpointer        results[STAGES];
  char           *keys[STAGES]; /* The settings that each result was made with. */
};

InkPipeline *
ink_pipeline_new (const InkStyle *style)
{
  InkPipeline *pipeline = g_new0 (InkPipeline, 1);

  pipeline->style = style;
  return pipeline;
}

static void
forget_from (InkPipeline *pipeline, InkStage first)
{
  const GDestroyNotify frees[STAGES] = { pipeline->style->orbit ? pipeline->style->free_prepared
                                                                : (GDestroyNotify) ink_scene_free,
                                         pipeline->style->free_analysis, pipeline->style->free_placement,
                                         (GDestroyNotify) ink_drawing_unref };

  for (int stage = STAGES - 1; stage >= (int) first; stage--)
    {
      if (pipeline->results[stage])
        frees[stage](g_steal_pointer (&pipeline->results[stage]));
      g_clear_pointer (&pipeline->keys[stage], g_free);
    }
}

void
ink_pipeline_forget (InkPipeline *pipeline)
{
  forget_from (pipeline, INK_STAGE_SCENE);
  g_clear_pointer (&pipeline->source, ink_source_unref);
}

void
ink_pipeline_free (InkPipeline *pipeline)
{
  if (pipeline)
    ink_pipeline_forget (pipeline);
  g_free (pipeline);
}

static gboolean
check_needs (const InkStyle *style, const InkSource *source, GError **error)
{
  const InkPass *depth = &source->passes[INK_ROLE_DEPTH];

  /* If the render was given as depth, that is why no color was found. */
  if (depth->plane && ! ink_depth_check (depth->plane, depth->name, error))
    return FALSE;
  for (int role = 0; role < INK_N_ROLES; role++)
    if (style->needs & INK_ROLE_BIT (role) && ! source->passes[role].plane)
      return ink_fail (error, INK_ERROR_INPUT,
                       _ ("%s needs the render’s %s pass, and no layer looks like it. Use File > Open Render Passes, "
                          "add it with File > Open as Layers, or choose its layer yourself."),
                       _ (style->title), ink_role_choices[role].nick);
  return TRUE;
}

static gpointer
run_stage (InkPipeline *pipeline, InkStage stage, const InkCommonParams *params, const InkJob *job, GError **error)
{
  const InkStyle  *style  = pipeline->style;
  const InkSource *source = pipeline->source;

  if (stage == INK_STAGE_SCENE && ! style->orbit)
    return check_needs (style, source, error) ? ink_scene_new (source, &params->scene, job, error) : NULL;
  /* The scene holds what it still needs of them. */
  for (int role = 0; pipeline->thrifty && role < INK_N_ROLES; role++)
    g_clear_pointer (&pipeline->source->passes[role].plane, ink_plane_unref);

  InkScene      *scene = ink_pipeline_scene (pipeline);
  const InkRect  size  = ink_style_frame (style, source, params);
  const float    zoom  = scene ? scene->zoom : 1;
  const InkFrame frame = {
    scene, params, ink_style_unit (params, size, zoom), ink_hash (params->seed, 0), pipeline->time,
    job,   source, pipeline->results[INK_STAGE_SCENE]
  };

  if (stage == INK_STAGE_SCENE)
    return style->prepare ? style->prepare (&frame, error) : NULL;

  if (stage == INK_STAGE_ANALYZE)
    return style->analyze (&frame, error);
  if (stage == INK_STAGE_PLACE)
    return style->place ? style->place (&frame, pipeline->results[INK_STAGE_ANALYZE]) : NULL;

  InkDrawing *drawing = ink_drawing_new (
      size.width, size.height, zoom, (InkPaper) { params->paper, params->paper_color, frame.unit }, source->selection);

  drawing->pixel_aspect = source->pixel_aspect;
  style->ink (&frame, pipeline->results[style->place ? INK_STAGE_PLACE : INK_STAGE_ANALYZE], drawing);
  return drawing;
}

InkDrawing *
ink_pipeline_draw (InkPipeline *pipeline, const InkSource *source, const InkSettings *settings, float time,
                   const InkJob *job, GError **error)
{
  if (source != pipeline->source)
    {
      ink_pipeline_forget (pipeline);
      pipeline->source = ink_source_ref (source);
    }
  if (time != pipeline->time)
    forget_from (pipeline, INK_STAGE_PEN);
  pipeline->time = time;

  ink_memory_use_threads (job->threads);
  ink_lap (NULL);
  for (int stage = 0; stage < STAGES; stage++)
    {
      g_autofree char   *key     = ink_settings_to_text (settings, stage);
      g_autoptr (GError) failure = NULL;

      if (g_strcmp0 (key, pipeline->keys[stage]) == 0)
        continue;
      forget_from (pipeline, stage);
      pipeline->results[stage] = run_stage (pipeline, stage, settings->values, job, &failure);
      if (g_cancellable_set_error_if_cancelled (job->cancellable, error))
        {
          forget_from (pipeline, stage);
          return NULL;
        }
      if (failure)
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }
      pipeline->keys[stage] = g_steal_pointer (&key);
      ink_lap ((const char *[STAGES]) { "scene", "analyze", "place", "ink" }[stage]);
      ink_job_report (job, (stage + 1.0) / STAGES);
    }
  return ink_drawing_ref (pipeline->results[INK_STAGE_PEN]);
}

InkDrawing *
ink_pipeline_draw_last (InkPipeline *pipeline, InkSource *source, const InkSettings *settings, const InkJob *job,
                        GError **error)
{
  pipeline->thrifty = TRUE;

  InkDrawing *drawing = ink_pipeline_draw (pipeline, source, settings, 0, job, error);

  pipeline->thrifty = FALSE;
  ink_pipeline_forget (pipeline);
  ink_source_unref (source);
  return drawing;
}

gconstpointer
ink_pipeline_analysis (const InkPipeline *pipeline)
{
  return pipeline->results[INK_STAGE_ANALYZE];
}

InkScene *
ink_pipeline_scene (const InkPipeline *pipeline)
{
  return pipeline->style->orbit ? NULL : pipeline->results[INK_STAGE_SCENE];
}
