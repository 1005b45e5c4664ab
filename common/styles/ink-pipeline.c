#include "styles/ink-pipeline.h"

#include "base/ink-lap.h"
#include "base/ink-memory.h"
#include "base/ink-random.h"
#include "base/ink-shelf.h"
#include "drawing/ink-mypaint.h"
#include "sources/passes/ink-depth-decode.h"
#include "styles/ink-cover.h"
#include "techniques/ink-draft.h"

/* A MyPaint brush is so many times as wide as the pen, for lines and for tone. Its edges are soft. */
#define BRUSH_FOR_LINES 1.7f
#define BRUSH_FOR_TONE 1.6f

#define STAGES (INK_STAGE_PEN + 1)

/* What is kept for each technique. */
typedef struct
{
  InkFeatures *features; /* The scene's, or those behind another technique. */
  int          front;    /* The step that stands before it, or 0. */
  gpointer     analysis, placement;
} Step;

struct _InkPipeline
{
  const InkStyle *style;
  InkSource      *source;
  float           time;
  gboolean        thrifty;      /* Its source is its own, and serves one more drawing only. */
  char           *keys[STAGES]; /* The settings that each stage's results were made with. */

  /* Microseconds that a drawing took when it last had to begin with each stage, or 0. */
  gint64 took[STAGES];

  gpointer prepared; /* By a viewer. */

  /* These are on a shelf that other pipelines may share. The base has the features that no setting changes. */
  InkShelf    *shelf;
  InkScene    *scene;
  InkFeatures *base, *features;

  InkCover    cover;
  Step        steps[INK_MOST_STEPS];
  InkDrawing *drawing;
};

InkPipeline *
ink_pipeline_new_beside (const InkStyle *style, InkPipeline *other)
{
  InkPipeline *pipeline = g_new0 (InkPipeline, 1);

  pipeline->style = style;
  pipeline->shelf = other ? g_ptr_array_ref (other->shelf) : ink_shelf_new ();
  return pipeline;
}

InkPipeline *
ink_pipeline_new (const InkStyle *style)
{
  return ink_pipeline_new_beside (style, NULL);
}

/* Lower steps may point into higher ones. */
static void
forget_from (InkPipeline *pipeline, InkStage first)
{
  const InkStyle *style = pipeline->style;

  g_clear_pointer (&pipeline->drawing, ink_drawing_unref);
  for (int i = 0; first <= INK_STAGE_PLACE && i < INK_MOST_STEPS && style->steps[i].technique; i++)
    {
      Step *step = &pipeline->steps[i];

      g_clear_pointer (&step->placement, style->steps[i].technique->free_placement);
      if (first > INK_STAGE_ANALYZE)
        continue;
      g_clear_pointer (&step->analysis, style->steps[i].technique->free_analysis);
    }
  if (first <= INK_STAGE_ANALYZE)
    ink_cover_clear (&pipeline->cover);
  if (first <= (style->viewer ? INK_STAGE_ANALYZE : INK_STAGE_SCENE))
    {
      ink_shelf_release (pipeline->shelf, g_steal_pointer (&pipeline->features));
      ink_shelf_release (pipeline->shelf, g_steal_pointer (&pipeline->base));
      ink_shelf_release (pipeline->shelf, g_steal_pointer (&pipeline->scene));
    }
  if (first == INK_STAGE_SCENE && style->viewer)
    g_clear_pointer (&pipeline->prepared, style->viewer->free_prepared);
  for (int stage = first; stage < STAGES; stage++)
    g_clear_pointer (&pipeline->keys[stage], g_free);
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
  if (! pipeline)
    return;
  ink_pipeline_forget (pipeline);
  g_ptr_array_unref (pipeline->shelf);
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

static float
unit_of (const InkPipeline *pipeline, const InkCommonParams *params)
{
  return ink_style_unit (params, ink_style_frame (pipeline->style, pipeline->source, params), pipeline->scene->zoom);
}

static gconstpointer
placement_of (const InkPipeline *pipeline, int index)
{
  return pipeline->style->steps[index].technique->place ? pipeline->steps[index].placement
                                                        : pipeline->steps[index].analysis;
}

static InkFrame
frame_of (const InkPipeline *pipeline, int index, const InkCommonParams *params, const InkJob *job)
{
  const Step *step = &pipeline->steps[index];

  return (InkFrame) { ink_features_scene (step->features),
                      step->features,
                      params,
                      G_STRUCT_MEMBER_P (params, pipeline->style->steps[index].params),
                      pipeline->cover.owned ? &pipeline->cover : NULL,
                      step->front ? placement_of (pipeline, step->front) : NULL,
                      unit_of (pipeline, params),
                      ink_hash (params->seed, 0),
                      pipeline->time,
                      job,
                      pipeline->source->resolution };
}

static InkScene *
take_scene (const InkPipeline *pipeline, const InkSceneParams *params, const InkJob *job, GError **error)
{
  g_autofree char *key   = g_strdup_printf ("scene %p %d %d %d %a %a %d", (void *) pipeline->source, params->depth_near,
                                            params->depth_encoding, params->lens.projection, params->lens.focal_length,
                                            params->mask_neutral, params->keep_specks);
  InkScene        *scene = ink_shelf_take (pipeline->shelf, key);

  if (scene)
    return scene;
  scene = pipeline->thrifty ? ink_scene_decode_last (pipeline->source, params, job, error)
                            : ink_scene_decode (pipeline->source, params, job, error);
  return ink_shelf_put (pipeline->shelf, key, scene, (GDestroyNotify) ink_scene_free);
}

static InkFeatures *
take_features (const InkPipeline *pipeline, const InkLineParams *lines, float unit, GError **error)
{
  g_autofree char *own  = ink_features_key (lines, unit),
                  *key  = g_strdup_printf ("features %p %s", (void *) pipeline->scene, own);
  InkFeatures *features = ink_shelf_take (pipeline->shelf, key);

  if (features)
    return features;
  features = ink_features_new (pipeline->scene, lines, unit, error);
  if (features)
    ink_features_build_on (features, pipeline->base);
  return ink_shelf_put (pipeline->shelf, key, features, (GDestroyNotify) ink_features_free);
}

static void
read_source (InkPipeline *pipeline, const InkSettings *settings, const InkJob *job, GError **error)
{
  const InkStyle       *style  = pipeline->style;
  const InkSceneParams *params = &((const InkCommonParams *) settings->values)->scene;

  if (style->viewer && style->viewer->prepare)
    pipeline->prepared =
        style->viewer->prepare (pipeline->source, G_STRUCT_MEMBER_P (settings->values, style->orbit), job, error);
  if (! style->viewer && (params->depth_encoding == INK_DEPTH_NONE || check_needs (style, pipeline->source, error)))
    pipeline->scene = take_scene (pipeline, params, job, error);
  /* The scene holds what it still needs of them. */
  for (int role = 0; pipeline->thrifty && role < INK_N_ROLES; role++)
    g_clear_pointer (&pipeline->source->passes[role].plane, ink_plane_unref);
}

/* The last features are let go of afterward, since they may serve again. */
static gboolean
study (InkPipeline *pipeline, const InkCommonParams *params, const InkJob *job, GError **error)
{
  const InkStyle    *style = pipeline->style;
  const InkFeatures *last  = pipeline->features;

  if (style->viewer && ! pipeline->scene)
    pipeline->scene = ink_shelf_put (pipeline->shelf, "view",
                                     style->viewer->look (pipeline->prepared, pipeline->source,
                                                          G_STRUCT_MEMBER_P (params, style->orbit), job, error),
                                     (GDestroyNotify) ink_scene_free);
  if (! pipeline->scene)
    return FALSE;
  if (! pipeline->base)
    pipeline->base = take_features (pipeline, &(InkLineParams) { 0 }, 0, NULL);
  pipeline->features = take_features (pipeline, &params->lines, unit_of (pipeline, params), error);
  ink_shelf_release (pipeline->shelf, last);
  return pipeline->features && ink_cover_find (&pipeline->cover,
                                               &(InkFrame) { pipeline->scene, pipeline->features, params,
                                                             .unit = unit_of (pipeline, params), .job = job },
                                               error);
}

/* From the top down, since a technique may stand before those under it. */
static void
analyze (InkPipeline *pipeline, const InkSettings *settings, const InkJob *job, GError **error)
{
  const InkStyle        *style  = pipeline->style;
  const InkCommonParams *params = settings->values;

  InkFeatures *features = study (pipeline, params, job, error) ? pipeline->features : NULL;

  for (int i = INK_MOST_STEPS - 1, front = 0; features && i >= 0 && ! *error; i--)
    {
      const InkTechnique *technique = style->steps[i].technique;
      Step               *step      = &pipeline->steps[i];

      *step = (Step) { features, front };
      if (! technique || ! technique->analyze)
        continue;

      const InkFrame frame = frame_of (pipeline, i, params, job);

      step->analysis = technique->analyze (&frame, error);
      features       = step->analysis && technique->behind ? technique->behind (step->analysis) : features;
      front          = technique->behind ? i : front;
    }
}

static void
place (InkPipeline *pipeline, const InkSettings *settings, const InkJob *job, G_GNUC_UNUSED GError **error)
{
  for (int i = INK_MOST_STEPS - 1; i >= 0; i--)
    if (ink_step_applies (&pipeline->style->steps[i], settings) && pipeline->style->steps[i].technique->place)
      {
        const InkFrame frame = frame_of (pipeline, i, settings->values, job);

        pipeline->steps[i].placement = pipeline->style->steps[i].technique->place (&frame, pipeline->steps[i].analysis);
      }
}

/* Takes over @marks. */
static void
replace_marks (InkLayer *layer, InkMarks *marks)
{
  ink_marks_unref (layer->marks);
  layer->marks = marks;
}

/* The layers of marks from @first on, which step @index has made. One that is left empty goes. */
static void
clip_layers (const InkPipeline *pipeline, const InkFrame *frame, int index, guint first)
{
  const InkStep *steps = pipeline->style->steps;

  for (guint i = pipeline->drawing->layers->len; i-- > first;)
    {
      InkLayer *layer = &g_array_index (pipeline->drawing->layers, InkLayer, i);

      if (! layer->marks)
        continue;
      layer->spills = steps[index].technique->draws_lines || steps[index].technique->claim;
      if (frame->front)
        replace_marks (layer, steps[pipeline->steps[index].front].technique->clip (frame, frame->front, layer->marks));
      if (frame->cover && ! layer->spills)
        replace_marks (layer, ink_cover_cut (pipeline->drawing, layer->marks));
      if ((frame->front || frame->cover) && layer->marks->strokes->len == 0)
        g_array_remove_index (pipeline->drawing->layers, i);
    }
}

static void
limit_drawing (const InkPipeline *pipeline, const InkSettings *settings, const InkJob *job)
{
  InkPlane *area = ink_plane_copy (pipeline->cover.painted);

  for (int i = 0; i < INK_MOST_STEPS; i++)
    if (ink_step_applies (&pipeline->style->steps[i], settings) && pipeline->style->steps[i].technique->claim)
      pipeline->style->steps[i].technique->claim (placement_of (pipeline, i), area);
  ink_cover_limit (pipeline->drawing, area, job);
}

/* Techniques draw with a pen. @brush may be NULL. */
static void
take_medium (const InkFrame *frame, const InkMyPaint *brush, gboolean are_lines, InkLayer *layer)
{
  if (layer->marks && brush)
    layer->dabs = ink_mypaint_draw (brush, layer->marks, are_lines ? BRUSH_FOR_LINES : BRUSH_FOR_TONE, frame->job);
  else if (layer->marks && frame->common->pen.medium != INK_MEDIUM_PEN)
    {
      layer->medium.kind = frame->common->pen.medium;
      replace_marks (layer, ink_medium_reshape (layer->medium.kind, layer->marks, are_lines, frame->unit));
    }
}

static void
ink (InkPipeline *pipeline, const InkSettings *settings, const InkJob *job, GError **error)
{
  const InkCommonParams *params    = settings->values;
  const InkRect          size      = ink_style_frame (pipeline->style, pipeline->source, params);
  const gboolean         has_brush = params->pen.brush && *params->pen.brush;
  g_autoptr (InkMyPaint) brush     = has_brush ? ink_mypaint_load (params->pen.brush, error) : NULL;

  if (has_brush && ! brush)
    return;
  pipeline->drawing =
      ink_drawing_new (size.width, size.height, pipeline->scene->zoom,
                       (InkPaper) { params->bilevel ? MIN (params->paper, INK_PAPER_WHITE) : params->paper,
                                    params->paper_color, unit_of (pipeline, params), pipeline->scene->shot != NULL },
                       pipeline->source->selection);
  pipeline->drawing->pixel_aspect = pipeline->source->pixel_aspect;
  pipeline->drawing->bilevel      = params->bilevel;
  if (pipeline->cover.owned)
    limit_drawing (pipeline, settings, job);
  for (int i = 0; i < INK_MOST_STEPS; i++)
    if (ink_step_applies (&pipeline->style->steps[i], settings))
      {
        const InkFrame frame = frame_of (pipeline, i, params, job);
        const guint    first = pipeline->drawing->layers->len;

        pipeline->style->steps[i].technique->ink (&frame, placement_of (pipeline, i), pipeline->drawing);
        clip_layers (pipeline, &frame, i, first);
        for (guint k = first; k < pipeline->drawing->layers->len; k++)
          take_medium (&frame, brush, pipeline->style->steps[i].technique->draws_lines,
                       &g_array_index (pipeline->drawing->layers, InkLayer, k));
      }
}

static const struct
{
  const char *name;
  void (*run) (InkPipeline *pipeline, const InkSettings *settings, const InkJob *job, GError **error);
} stages[STAGES] = { { "scene", read_source }, { "analyze", analyze }, { "place", place }, { "ink", ink } };

/* The first stage that has no results for these; or STAGES. */
static int
first_stale (const InkPipeline *pipeline, const InkSource *source, const InkSettings *settings)
{
  for (int stage = 0; stage < STAGES; stage++)
    {
      g_autofree char *key = ink_settings_to_text (settings, stage);

      if (source != pipeline->source || g_strcmp0 (key, pipeline->keys[stage]) != 0)
        return stage;
    }
  return STAGES;
}

static gboolean
run_stages (InkPipeline *pipeline, const InkSource *source, const InkSettings *settings, int last, const InkJob *job,
            GError **error)
{
  const int first = first_stale (pipeline, source, settings);

  if (source != pipeline->source)
    {
      ink_pipeline_forget (pipeline);
      pipeline->source = ink_source_ref (source);
    }
  ink_memory_use_threads (job->threads);
  ink_lap (NULL);
  for (int stage = first; stage <= last; stage++)
    {
      g_autoptr (GError) failure = NULL;

      forget_from (pipeline, stage);
      stages[stage].run (pipeline, settings, job, &failure);
      if (g_cancellable_set_error_if_cancelled (job->cancellable, error))
        {
          forget_from (pipeline, stage);
          return FALSE;
        }
      if (failure)
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return FALSE;
        }
      pipeline->keys[stage] = ink_settings_to_text (settings, stage);
      ink_lap (stages[stage].name);
      ink_job_report (job, (stage + 1.0) / STAGES);
    }
  return TRUE;
}

InkDrawing *
ink_pipeline_draw (InkPipeline *pipeline, const InkSource *source, const InkSettings *settings, float time,
                   const InkJob *job, GError **error)
{
  if (time != pipeline->time)
    forget_from (pipeline, INK_STAGE_PEN);
  pipeline->time = time;

  const int    first = first_stale (pipeline, source, settings);
  const gint64 start = g_get_monotonic_time ();

  if (! run_stages (pipeline, source, settings, INK_STAGE_PEN, job, error))
    return NULL;
  if (first < STAGES)
    pipeline->took[first] = MAX (g_get_monotonic_time () - start, 1);
  return ink_drawing_ref (pipeline->drawing);
}

gint64
ink_pipeline_estimate (const InkPipeline *pipeline, const InkSource *source, const InkSettings *settings)
{
  const int first = first_stale (pipeline, source, settings);

  /* Inking is quick, once the first drawing has found the features. */
  if (first == STAGES || (first == INK_STAGE_PEN && pipeline->drawing && ! pipeline->took[first]))
    return 0;
  return pipeline->took[first] && pipeline->drawing ? pipeline->took[first] : G_MAXINT32;
}

InkDrawing *
ink_pipeline_glance (InkPipeline *pipeline, const InkSource *source, const InkSettings *settings, const InkJob *job)
{
  const InkStyle        *style  = pipeline->style;
  const InkCommonParams *params = settings->values;

  if (first_stale (pipeline, source, settings) > INK_STAGE_ANALYZE ||
      ! run_stages (pipeline, source, settings, INK_STAGE_SCENE, job, NULL))
    return NULL;
  forget_from (pipeline, INK_STAGE_ANALYZE);

  g_autoptr (InkScene) scene =
      style->viewer->glance (pipeline->prepared, source, G_STRUCT_MEMBER_P (params, style->orbit), job);
  const InkRect size = ink_style_frame (style, source, params);

  if (! scene)
    return NULL;

  InkDrawing *drawing = ink_drawing_new (size.width, size.height, scene->zoom,
                                         (InkPaper) { MIN (params->paper, INK_PAPER_WHITE), .unit = 1 }, NULL);

  ink_technique_draft.ink (&(InkFrame) { scene, .common = params, .unit = 1, .job = job }, NULL, drawing);
  return drawing;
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

InkFeatures *
ink_pipeline_features (const InkPipeline *pipeline)
{
  return pipeline->features;
}

InkObjectMap *
ink_pipeline_objects (const InkPipeline *pipeline, const InkJob *job)
{
  return pipeline->base && (! pipeline->style->viewer || pipeline->scene->ids)
             ? ink_object_map_new (pipeline->scene, ink_features_objects (pipeline->base, job))
             : NULL;
}
