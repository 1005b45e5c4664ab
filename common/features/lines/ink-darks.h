/* A few slanted strokes for what no outline can tell: a patch of black paint that fades out, such as a dog's muzzle; a
 * dark grille that is finer than the pixels; and the hollows of thickets. */
#pragma once

#include "features/lines/ink-chains.h"

InkChains *ink_darks_find (const InkScene *scene, const InkEdges *edges, const InkPlane *thickets, float unit,
                           const InkJob *job);
