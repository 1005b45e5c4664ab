/* Things too thin for two outlines: wires, stems and spokes. */
#pragma once

#include "features/lines/ink-chains.h"

/* Moves both outlines of each to its middle, where one of them is then a double. Leaves out the chinks between them. */
void ink_wires_collapse (InkChains *chains, const InkScene *scene, float unit, const InkJob *job);
