/* Guesses each thing's own color where a render has no albedo: that of the brightest places of like tint nearby. */
#pragma once

#include "base/ink-plane.h"
#include "scene/ink-shot.h"

/* @render has sRGB and, in its fourth channel, 1 where it counts. Returns the same with the shade taken off. */
InkPlane *ink_unlight (const InkPlane *render, InkShot *shot, const InkJob *job);
