/* Parts of a mesh that touch have their edges in one place, and a plotter would draw each. */
#pragma once

#include "features/lines/ink-chains.h"

/* @chains without what lies on an earlier or a more important one, or on those that are @drawn, which may be NULL. */
InkChains *ink_doubles_remove (const InkChains *chains, const InkChains *drawn, const InkScene *scene);
