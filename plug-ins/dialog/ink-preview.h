/* The live preview: a canvas, its toolbar, and the worker that draws for it. */
#pragma once

#include "dialog/ink-canvas.h"
#include "filter/ink-run.h"

typedef struct _InkPreview InkPreview;

typedef struct
{
  void (*drawn) (gpointer data, const GError *error); /* After each attempt; @error may be NULL. */
  gboolean (*wants_object) (gpointer data);           /* Asked at a click. */
  void (*picked) (gpointer data, guint id);           /* The object that was clicked. */
} InkPreviewFuncs;

/* The run's pipeline is the preview's to use until it is freed. */
InkPreview *ink_preview_new (const InkRun *run, const InkPreviewFuncs *funcs, gpointer data);
void        ink_preview_free (InkPreview *preview);

GtkWidget *ink_preview_widget (const InkPreview *preview);

/* Starts a new drawing, and returns at once. */
void ink_preview_update (InkPreview *preview, const InkSource *source, const InkSettings *settings);

/* Shows @error in place of a drawing, until the next update. */
void ink_preview_fail (InkPreview *preview, const GError *error);
