/* Where surfaces are both many and unruly, as in a crown of leaves, only those of the whole and its main masses are
 * kept.
 */
#pragma once

#include "features/lines/ink-chains.h"

/* A coarse plane of how much of a thicket each place is, 0..1.6; or NULL if there is none. @simplify is 0..1, and
 * @detail is for ink_focus_at(). */
InkPlane *ink_thickets_find (const InkEdges *edges, const InkScene *scene, const InkPlane *detail, float simplify,
                             float unit, const InkJob *job);

/* @at is in the scene's pixels. */
float ink_thickets_at (const InkPlane *thickets, float unit, InkVec at);

/* The @inner chains where they lie deep in @thickets, and the @outer ones elsewhere. */
InkChains *ink_thickets_splice (const InkPlane *thickets, const InkChains *outer, const InkChains *inner, float unit);

InkChains *ink_thickets_thin (const InkPlane *thickets, const InkChains *chains, const InkScene *scene, float unit,
                              const InkJob *job);

/* Takes the edges between its leaves out of @edges, so that tone and hatching run on over them. */
void ink_thickets_merge (const InkPlane *thickets, InkEdges *edges, const InkScene *scene, float unit,
                         const InkJob *job);
