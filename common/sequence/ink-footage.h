/* Where the frames of a shot come from: numbered renders, one still, or a model on a turntable. */
#pragma once

#include "import/ink-render.h"
#include "styles/ink-style.h"

/* Reads loose images as well as EXR, which only the plug-in can. */
typedef gboolean (*InkReadFunc) (InkRender *render, const char *const *files, const InkRenderParams *params,
                                 GError **error);

typedef struct _InkFootage InkFootage;

/* Fails if @inputs do not suit @style, or no file fits their pattern. Nothing is read yet. */
InkFootage *ink_footage_new (const char *const *inputs, const InkStyle *style, InkReadFunc read, GError **error);
void        ink_footage_free (InkFootage *footage);

/* Those of opening a render or viewing a model. NULL if the style has them itself. */
InkSettings *ink_footage_settings (const InkFootage *footage);

/* The frames that there are; for a model, those of one turn at @turn degrees each. Returns whether there may be more.
 */
gboolean ink_footage_span (const InkFootage *footage, double turn, int *first, int *last);

gboolean ink_footage_is_model (const InkFootage *footage);

GStrv ink_footage_files (const InkFootage *footage, int frame);

/* A model is turned by @angle, unless the style does that itself. What the first render's passes hold is taken to hold
 * for all. */
InkSource *ink_footage_source (InkFootage *footage, int frame, double angle, const InkSettings *drawing,
                               const InkJob *job, GError **error);
