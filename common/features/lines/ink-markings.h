/* The lines of what is painted on a surface: borders of materials and of colors, and thin shapes such as brows and
 * lettering. Grain, highlights and cast shadows are left out. */
#pragma once

#include "features/lines/ink-crests.h"

void ink_markings_find (const InkLineSearch *search);
