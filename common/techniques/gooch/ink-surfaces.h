/* Shades surfaces evenly, from cool to warm or as metal, up to the lines of the graph. */
#pragma once

#include "techniques/gooch/ink-gooch.h"

/* Takes InkGoochParams. */
extern const InkTechnique ink_technique_gooch;
