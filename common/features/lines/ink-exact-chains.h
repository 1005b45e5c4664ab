/* Chains from a mesh's exact edges. */
#pragma once

#include "features/lines/ink-chains.h"

/* The scene's visible or @hidden edges, with the creases of at least @crease degrees. */
InkChains *ink_exact_chains (const InkScene *scene, float crease, gboolean hidden);

/* Those of @edges that lie clear of @chains. */
InkEdges *ink_exact_remainder (const InkEdges *edges, const InkChains *chains);

/* Adds the chains that were @traced from that remainder, and carries their ends on to the lines that they were cut
 * from. */
void ink_exact_complete (InkChains *chains, const InkChains *traced, const InkScene *scene);

/* @chains without the short ones that hardly show in @edges: the folds between the facets of a smooth surface. */
InkChains *ink_exact_sift (const InkChains *chains, const InkEdges *edges, float unit);
