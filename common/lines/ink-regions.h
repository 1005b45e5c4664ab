/* Stands in for an ID pass. */
#pragma once

#include "lines/ink-edges.h"

/* A number from 1 up for each surface that steps in depth and sharp folds enclose, and 0 for the background. */
InkPlane *ink_regions_derive (InkScene *scene, const InkJob *job);

/* The scene's IDs if it has them, and else its regions, which it then keeps. */
const InkPlane *ink_regions_or_ids (InkScene *scene, const InkJob *job);
