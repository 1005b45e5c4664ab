/* Light and shade as an illustrator lays them on a tree: by its crown and its clumps, and not leaf by leaf. */
#pragma once

#include "techniques/foliage/ink-primitive.h"
#include "techniques/foliage/ink-sun.h"

/* Gives each primitive its crown, span, clump, way and shade, and its clump's color. If there is a @sun, they are added
 * to it, it is made to shine, and shadows come from it and not from the render. */
void ink_clumps_shade (GArray *primitives, const InkFrame *frame, InkSun *sun);
