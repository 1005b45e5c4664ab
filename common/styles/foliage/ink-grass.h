/* Tufts of grass on green ground: a few here and there, and more at the foot of each trunk. */
#pragma once

#include "styles/foliage/ink-surroundings.h"

/* The pen's strokes, without their color. */
InkMarks *ink_grass_draw (const InkSurroundings *surroundings, const InkFrame *frame, const InkCrowns *crowns);
