/* Says a line of many points with few. */
#pragma once

#include "drawing/ink-marks.h"

/* Replaces @out by those of the points without which place or half width would be off by more than @tolerance. After
 * Douglas and Peucker (1973). */
void ink_curves_simplify (GArray *out, const InkPoint *points, guint count, float tolerance);

/* Replaces @out, an array of InkVec, by the first point and then two handles and an end for each cubic Bézier curve.
 * They pass within @tolerance of every point, and corners stay corners. After Schneider, "An Algorithm for
 * Automatically Fitting Digitized Curves" (1990). */
void ink_curves_fit (GArray *out, const InkPoint *points, guint count, float tolerance);
