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
  GimpImage           *image;    /* To draw in; NULL while a model is being opened. */
  InkPlane            *area;     /* That the old group covers, or NULL for all. */
  GimpItem            *old;      /* The group of this style that the filter was run on, or NULL. */
  gboolean             replace;  /* Whether to redraw that group. */

  const char *page; /* Of the manual, for the dialog's Help button. */

  InkSource *model;    /* In place of the passes. */
  GimpImage *original; /* That is kept beside an enlarged drawing of the model, or NULL. */
  char      *warning;  /* About the model, or NULL. */
  GtkWidget *extra;    /* For the dialog to show among the main controls, or NULL. */
  GArray    *stack;    /* For the dialog to draw a mesh with, once it stands still; or NULL. */

  const InkSettings *remembered; /* The view that the image has, if the run is to change that; else NULL. */
} InkRun;

/* With the defaults, and no layers chosen yet. */
InkRun ink_run_of_image (const InkStyle *style, GimpProcedureConfig *config, GimpImage *image);
void   ink_run_clear (InkRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkRun, ink_run_clear)

/* The view of a mesh has no such settings, and a change of view no use for them. */
static inline gboolean
ink_run_has_output (const InkRun *run)
{
  return ! run->remembered && ink_settings_find (run->settings, "svg", NULL) != NULL;
}

static inline InkOutputParams *
ink_run_output (const InkRun *run)
{
  return &((InkCommonParams *) run->settings->values)->output;
}

static inline gboolean
ink_run_lacks_plot_file (const InkRun *run)
{
  return ink_run_has_output (run) && ink_run_output (run)->plotter && ! *ink_run_output (run)->svg;
}

/* Fails for an image that cannot hold a drawing. */
gboolean ink_run_check_mode (const InkRun *run, GError **error);

/* What a drawing's group has stored. */
GKeyFile       *ink_run_read_record (GimpItem *group, GError **error);
const InkStyle *ink_run_style_of (GimpItem *group, GError **error);

/* How much a run takes from a drawing. One of another style only tells which layers it was made from. */
typedef enum
{
  INK_RECALL_PASSES,
  INK_RECALL_SETTINGS,
  INK_RECALL_ALL, /* How it was put out too, and the run is to redraw it. */
} InkRecall;

gboolean ink_run_recall (InkRun *run, GimpItem *group, InkRecall what, GError **error);

/* The model, or the chosen passes. It belongs to the run; or, when it is taken for the last drawing, to the caller. */
const InkSource *ink_run_source (const InkRun *run, GError **error);
InkSource       *ink_run_take_source (InkRun *run, GError **error);

/* The roles that a filter has a layer argument for, named by their nicks. */
#define INK_ARGUMENT_ROLES                                                                                             \
  (INK_ROLE_BIT (INK_ROLE_DEPTH) | INK_ROLE_BIT (INK_ROLE_NORMAL) | INK_ROLE_BIT (INK_ROLE_UV) |                       \
   INK_ROLE_BIT (INK_ROLE_ID) | INK_ROLE_BIT (INK_ROLE_MASK))
