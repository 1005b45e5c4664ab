/* Divides the page between drawings of different objects, so that each outline lies wholly in one of them. */
#pragma once

#include "scene/ink-object-map.h"

/* @chosen is 1 on some objects, and else 0. Returns that with its borders moved by so many @units: outward where the
 * outline is theirs, and else inward. An outline is the nearer object's; where two touch, the smaller one's. These
 * units are those of the automatic scale, since the drawings on both sides must agree on them. With @ring,
 * every outline is theirs. */
InkPlane *ink_territory_find (const InkObjectMap *map, const InkPlane *chosen, float units, gboolean ring,
                              const InkJob *job);
