/* Runs a style on a source, and keeps each stage's result for as long as nothing that it depends on changes. */
#pragma once

#include "scene/ink-object-map.h"
#include "styles/ink-style.h"

typedef struct _InkPipeline InkPipeline;

/* One that is made beside an @other shares scenes and features with it, as far as their settings allow. The two then
 * count as one for threads. */
InkPipeline *ink_pipeline_new (const InkStyle *style);
InkPipeline *ink_pipeline_new_beside (const InkStyle *style, InkPipeline *other);
void         ink_pipeline_free (InkPipeline *pipeline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkPipeline, ink_pipeline_free)

/* Returns a new reference to the drawing, or NULL with @error set, to G_IO_ERROR_CANCELLED if @job was canceled.
 * Reports progress from 0 to 1. One thread at a time may use a pipeline. */
InkDrawing *ink_pipeline_draw (InkPipeline *pipeline, const InkSource *source, const InkSettings *settings, float time,
                               const InkJob *job, GError **error);

/* The same for a still picture, after which the pipeline is empty. It takes over @source, which nobody else may hold,
 * and frees each of its passes as soon as it can. */
InkDrawing *ink_pipeline_draw_last (InkPipeline *pipeline, InkSource *source, const InkSettings *settings,
                                    const InkJob *job, GError **error);

/* The microseconds that drawing this would take, going by the last change of its kind; or a great many. */
gint64 ink_pipeline_estimate (const InkPipeline *pipeline, const InkSource *source, const InkSettings *settings);

/* For a style with a viewer: the model, roughly shaded. NULL if the view is not new, or cannot be drawn. */
InkDrawing *ink_pipeline_glance (InkPipeline *pipeline, const InkSource *source, const InkSettings *settings,
                                 const InkJob *job);

/* Lets go of its source and of all results. */
void ink_pipeline_forget (InkPipeline *pipeline);

/* Those of the last drawing, or NULL. */
InkFeatures *ink_pipeline_features (const InkPipeline *pipeline);

/* The objects of the render that it has last read, even if that could not be drawn; or NULL. */
InkObjectMap *ink_pipeline_objects (const InkPipeline *pipeline, const InkJob *job);
