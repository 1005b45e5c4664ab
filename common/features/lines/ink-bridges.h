/* Joins lines that carry each other on, across the gaps between them. */
#pragma once

#include "features/lines/ink-chains.h"

InkChains *ink_bridges_build (const InkChains *chains, const InkScene *scene, float unit, const InkJob *job);
