/* Stands in for an ID pass. */
#pragma once

#include "features/ink-edges.h"

/* A number from 1 up for each surface that steps in depth and sharp folds enclose, and 0 for the background. */
InkPlane *ink_regions_derive (const InkScene *scene, const InkJob *job);

/* The edges that part them. */
InkEdges *ink_regions_edges (const InkScene *scene, const InkJob *job);
