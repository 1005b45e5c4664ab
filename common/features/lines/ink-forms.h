/* The lines of smooth surfaces: valleys, a few ridges, and where a surface all but turns away. */
#pragma once

#include "features/lines/ink-crests.h"

/* The first reads neither the search's chains nor its claims, and gives a field for the second. */
InkPlane *ink_forms_measure (const InkLineSearch *search, const InkCamera *camera);
void      ink_forms_trace (const InkLineSearch *search, const InkPlane *field);
