/* A colored sketch from a render and its depth: particles run along the edges, after Cassidy Curtis, "Loose and
 * Sketchy Animation" (1998), in the color of the nearer object. */
#pragma once

#include "styles/ink-style.h"

extern const InkStyle ink_style_sketch;
