/* The silhouettes and folds of a scan's surfaces, and the rims of its cuts. */
#pragma once

#include "features/lines/ink-chains.h"

/* The method's three criteria, and the least length of a thin curve in units. */
typedef struct
{
  double edge, eye, gradient, shortest;
} InkCurveParams;

InkChains *ink_volume_curves_find (const struct _InkVolumeView *view, const InkCurveParams *params, float unit,
                                   const InkJob *job);
