/* The shallow folds between the facets of a low-polygon form. Some pass the crease angle and some do not, and a
 * wireframe that is half drawn is worse than none. */
#pragma once

#include "features/lines/ink-chains.h"

/* @chains without the creases of less than @angle radians that are neither long nor part of a chamfer. */
InkChains *ink_facets_remove (const InkChains *chains, const InkScene *scene, float angle, float unit,
                              const InkJob *job);
