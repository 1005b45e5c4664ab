/* Flats as SVG shapes, and their screens as patterns. */
#pragma once

#include "drawing/ink-flats.h"

/* @zoom is the drawing's. Each layer of a document needs a @number of its own. */
void ink_svg_flats (GString *svg, const InkFlats *flats, float zoom, guint number);
