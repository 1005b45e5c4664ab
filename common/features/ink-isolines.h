/* Hatching that needs no other frame: the lines on which a coordinate of the charts is a multiple of a power of two. */
#pragma once

#include "features/ink-charts.h"
#include "features/ink-streamlines.h"

/* The coordinate is @mix.x u + @mix.y v. The flow's directions are not used. The result is nested. */
InkStreamlines ink_isolines_trace (const InkFlow *flow, const InkCharts *charts, InkVec mix, const InkJob *job);
