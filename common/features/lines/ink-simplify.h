/* Draws the lines in the order of their importance, and leaves out each that the page has no more room for. */
#pragma once

#include "features/lines/ink-chains.h"

/* @simplify is 0..1, and @detail is for ink_focus_at(). */
InkChains *ink_simplify (InkChains *chains, const InkScene *scene, const InkPlane *detail, float simplify, float unit);
