/* The lines of smooth surfaces: valleys, a few ridges, and where a surface all but turns away. */
#pragma once

#include "features/lines/ink-crests.h"

void ink_forms_find (const InkLineSearch *search, const InkCamera *camera);
