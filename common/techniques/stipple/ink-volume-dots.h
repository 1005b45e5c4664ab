/* The dots of one coat. */
#pragma once

#include "sources/volume/ink-volume-view.h"
#include "techniques/ink-technique.h"

/* In their final places and sizes, without their color. A dot's identity is that of its place in the volume. */
InkMarks *ink_stipple_dots (const InkFrame *frame, const InkVolumeView *view, int coat);
