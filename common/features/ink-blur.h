/* Blurring that does not cross an edge. */
#pragma once

#include "features/ink-edges.h"

/* A copy of @plane in which pixels that touch an edge, and so hold a mixture of both sides, take the value of their
 * neighbor on their own side. */
InkPlane *ink_blur_unmix (const InkPlane *plane, const InkEdges *edges, const InkJob *job);

/* Blurs a plane of 1, 2 or 4 channels in place by about @sigma pixels. If it has 4 and @contrast is above 0, steps of
 * that size in the first three hold the blur back too. A recursive filter after Gastal and Oliveira, "Domain Transform
 * for Edge-Aware Image and Video Processing" (2011). */
void ink_blur_within (InkPlane *plane, const InkEdges *edges, float sigma, float contrast, const InkJob *job);
