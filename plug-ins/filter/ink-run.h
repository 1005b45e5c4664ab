/* One run of a filter: what the procedure and its dialog share. */
#pragma once

#include "image/ink-passes.h"
#include "styles/ink-pipeline.h"

typedef struct
{
  const InkStyle      *style;
  GimpProcedureConfig *config;
  InkSettings         *settings;
  InkPasses           *passes;
  InkPipeline         *pipeline; /* Shared, so that OK does not work out again what the preview shows. */
  GimpItem            *old;      /* The group of this style that the filter was run on, or NULL. */
  gboolean             replace;  /* Whether to redraw that group. */
} InkRun;

/* The roles that a filter has a layer argument for, named by their nicks. */
#define INK_ARGUMENT_ROLES                                                                                             \
  (INK_ROLE_BIT (INK_ROLE_DEPTH) | INK_ROLE_BIT (INK_ROLE_NORMAL) | INK_ROLE_BIT (INK_ROLE_UV) |                       \
   INK_ROLE_BIT (INK_ROLE_ID) | INK_ROLE_BIT (INK_ROLE_MASK))
