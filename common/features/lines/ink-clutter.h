/* How crowded the lines are: their length around each place, for each unit of area. */
#pragma once

#include "features/lines/ink-chains.h"

/* A coarse plane, to be read with ink_clutter_at() and the same @unit. */
InkPlane *ink_clutter_measure (const InkChains *chains, const InkScene *scene, float unit, const InkJob *job);

/* @at is in the scene's pixels. */
float ink_clutter_at (const InkPlane *clutter, float unit, InkVec at);
