/* The settings of the style that draws scans, for those who open one. */
#pragma once

#include "sources/volume/ink-volume-viewer.h"
#include "styles/ink-pipeline.h"
#include "techniques/stipple/ink-stippling.h"

typedef struct
{
  InkCommonParams    common;
  InkVolumeParams    view;
  InkStipplingParams marks;
  gboolean           isosurface;
} InkStippleParams;

/* The innermost surface of what @pipeline has last drawn, as the passes of a render. */
static inline InkSource *
ink_stipple_passes (const InkPipeline *pipeline, const InkStippleParams *params, const InkJob *job)
{
  return ink_volume_view_passes (ink_features_scene (ink_pipeline_features (pipeline))->volume,
                                 params->common.light_angle, params->marks.light_height, job);
}
