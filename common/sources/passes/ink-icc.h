/* The color profiles of loose pictures, through Little CMS. */
#pragma once

#include "sources/passes/ink-primaries.h"

/* A profile of RGB with a plain power curve, or NULL if these describe no colors. */
GBytes *ink_icc_new (const InkPrimaries *primaries, double gamma);

/* Whether its numbers are proportional to light. @profile may be NULL, for sRGB. */
gboolean ink_icc_is_linear (GBytes *profile);

/* @plane as linear sRGB and alpha. NULL if it is sRGB already, on that curve or linear; or if @profile is unusable. */
InkPlane *ink_icc_convert (GBytes *profile, const InkPlane *plane, const InkJob *job);
