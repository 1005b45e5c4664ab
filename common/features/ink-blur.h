/* Blurring that does not cross an edge. */
#pragma once

#include "features/ink-edges.h"

/* Blurs a plane of 1, 2 or 4 channels in place by about @sigma pixels. If it has 4 and @contrast is above 0, steps of
 * that size in the first three hold the blur back too. A recursive filter after Gastal and Oliveira, "Domain Transform
 * for Edge-Aware Image and Video Processing" (2011). */
void ink_blur_within (InkPlane *plane, const InkEdges *edges, float sigma, float contrast, const InkJob *job);
