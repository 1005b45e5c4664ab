/* The live preview: a canvas, its toolbar, and the worker that draws for it. */
#pragma once

#include "dialog/ink-canvas.h"
#include "styles/ink-drafter.h"

/* What a preview is to show. It is the first member of a struct with all that is needed for that. */
typedef struct _InkOrder InkOrder;

struct _InkOrder
{
  InkDrawing *(*draw) (InkOrder *order, const InkJob *job, GError **error); /* On the worker's thread. */
  GDestroyNotify clear;                                                     /* Frees the rest of the struct. */

  InkRect    size;
  InkSource *source; /* Whose color shows as "Before"; or NULL. */
  gboolean   gray;

  /* Before the drawing, on the same thread: a draft of it, or NULL if it needs none. May be NULL itself. */
  InkDrawing *(*draft) (InkOrder *order, InkDrafter *drafter, const InkJob *job);

  /* The worker sets each of these once. */
  InkDrawing   *drawing;
  InkObjectMap *objects; /* May stay NULL. */
};

/* Copies @order, a struct of @size bytes, and takes over what it holds. */
InkOrder *ink_order_new (gconstpointer order, gsize size);

typedef struct _InkPreview InkPreview;

/* After each attempt but a draft. @order is NULL after ink_preview_fail(), and @error after a success. */
typedef void (*InkDrawnFunc) (gpointer data, const InkOrder *order, const GError *error);

typedef enum
{
  INK_PREVIEW_PLAIN,
  INK_PREVIEW_COMPARES, /* It can show the render too. */
  INK_PREVIEW_ORBITS,   /* Its owner has the canvas steer a view. */
} InkPreviewKind;

InkPreview *ink_preview_new (InkPreviewKind kind, InkDrawnFunc drawn, gpointer data);

/* Waits for the worker, which until then may use what the orders point to. */
void ink_preview_free (InkPreview *preview);

GtkWidget *ink_preview_widget (const InkPreview *preview);
InkCanvas *ink_preview_canvas (const InkPreview *preview);

/* Takes over @order, and returns at once. */
void ink_preview_show (InkPreview *preview, InkOrder *order);

/* Shows @error in place of a drawing, until the next order. */
void ink_preview_fail (InkPreview *preview, const GError *error);
