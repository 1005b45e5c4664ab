/* The hollows of thickets, in tufts of a few short strokes. */
#pragma once

#include "features/lines/ink-chains.h"

/* The scene must have a color pass. */
InkChains *ink_tufts_find (const InkScene *scene, const InkPlane *thickets, float unit, const InkJob *job);
