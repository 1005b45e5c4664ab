/* The lines of what is painted on a surface: borders of materials and of colors, and thin shapes such as brows and
 * lettering. Grain, highlights and cast shadows are left out. */
#pragma once

#include "features/lines/ink-crests.h"

typedef struct _InkPaintwork InkPaintwork;

/* The first reads neither the search's chains nor its claims, and gives NULL for a scene without colors. The second
 * takes over what it gave. */
InkPaintwork *ink_markings_measure (const InkLineSearch *search);
void          ink_markings_trace (const InkLineSearch *search, InkPaintwork *paintwork);
