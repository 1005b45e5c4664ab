/* Depth from a pass that holds each pixel's place in the world. */
#pragma once

#include "base/ink-plane.h"

/* Whether a plane of three channels is a smooth field of places, and not a picture. */
gboolean ink_position_is_likely (const InkPlane *plane);

/* Planar depth, infinite where the position is zero or unknown. The camera is fitted to where the points appear. */
InkPlane *ink_position_to_depth (const InkPlane *positions, const InkJob *job);
