/* One run of a style: what the procedure and its dialog share. */
#pragma once

#include <libgimp/gimpui.h>

#include "image/ink-passes.h"
#include "styles/ink-pipeline.h"

typedef struct
{
  const InkStyle      *style;
  GimpProcedureConfig *config;
  InkSettings         *settings;
  InkPasses           *passes;   /* A filter's; else NULL. */
  InkPipeline         *pipeline; /* Shared, so that OK does not work out again what the preview shows. */
  GimpItem            *old;      /* The group of this style that the filter was run on, or NULL. */
  gboolean             replace;  /* Whether to redraw that group. */

  const char *page; /* Of the manual, for the dialog's Help button. */

  InkSource *model;   /* In place of the passes. */
  char      *warning; /* About the model, or NULL. */
  GtkWidget *extra;   /* For the dialog to show among the main controls, or NULL. */
} InkRun;

void ink_run_clear (InkRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkRun, ink_run_clear)

/* The model, or the chosen passes. It belongs to the run. */
const InkSource *ink_run_source (const InkRun *run, GError **error);

/* The roles that a filter has a layer argument for, named by their nicks. */
#define INK_ARGUMENT_ROLES                                                                                             \
  (INK_ROLE_BIT (INK_ROLE_DEPTH) | INK_ROLE_BIT (INK_ROLE_NORMAL) | INK_ROLE_BIT (INK_ROLE_UV) |                       \
   INK_ROLE_BIT (INK_ROLE_ID) | INK_ROLE_BIT (INK_ROLE_MASK))
