/* Turns any depth pass into nearness. */
#pragma once

#include "sources/ink-source.h"

/* Fails if the pass called @name is a picture in color, which no depth map is. */
gboolean ink_depth_check (const InkPlane *plane, const char *name, GError **error);

/* Whether no pixel holds a distance; and whether all pixels are the same. */
gboolean ink_depth_is_void (const InkPlane *plane);
gboolean ink_depth_is_even (const InkPlane *plane);

/* Decodes @plane, from the pass called @name. @color may be NULL; its transparency helps to tell near from far. */
gboolean ink_depth_decode (InkDepth *depth, const InkPlane *plane, const char *name, InkTag tag, const InkPlane *color,
                           const InkJob *job, GError **error);
