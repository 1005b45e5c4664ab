/* A few slanted strokes for what no outline can tell: a patch of black paint that fades out, such as a dog's muzzle. */
#pragma once

#include "features/lines/ink-chains.h"

/* The scene must have a color pass and an albedo. */
InkChains *ink_darks_find (const InkScene *scene, const InkEdges *edges, float unit, const InkJob *job);
