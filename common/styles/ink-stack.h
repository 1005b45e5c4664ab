/* Several drawings of one render, each in its own style. A stack is a GArray of InkStackItem, from the bottom up. */
#pragma once

#include "styles/ink-pipeline.h"

typedef struct
{
  const InkStyle *style;
  InkSettings    *settings;
} InkStackItem;

GArray *ink_stack_new (void);
GArray *ink_stack_copy (const GArray *stack);

/* Adds one on top with a copy of @settings, or for NULL the defaults. Returns that. */
InkSettings *ink_stack_add (GArray *stack, const InkStyle *style, const InkSettings *settings);

static inline const InkStackItem *
ink_stack_item (const GArray *stack, guint index)
{
  return &g_array_index (stack, InkStackItem, index);
}

/* A style like the lowest one's, that reads the passes of all. */
InkStyle ink_stack_reader (const GArray *stack);

/* Whether any drawing has the setting @name. Setting it changes each that has, and fails if none has. */
gboolean ink_stack_has (const GArray *stack, const char *name);
gboolean ink_stack_set (const GArray *stack, const char *name, const char *text, GError **error);

/* Applies a settings text in that way. */
gboolean ink_stack_parse (const GArray *stack, const char *text, GError **error);

/* Draws stacks. Its drawings share their features, and it keeps them as a pipeline does. */
typedef struct _InkEasel InkEasel;

InkEasel *ink_easel_new (void);
void      ink_easel_free (InkEasel *easel);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkEasel, ink_easel_free)

/* The pipeline for the drawing at @index, in @style. */
InkPipeline *ink_easel_pipeline (InkEasel *easel, guint index, const InkStyle *style);

/* A drawing with a group for each item, or NULL as from ink_pipeline_draw(). */
InkDrawing *ink_easel_draw (InkEasel *easel, const GArray *stack, const InkSource *source, const InkJob *job,
                            GError **error);
