/* Shades curved surfaces with a few thin lines, as patent drawings do. They are lines of equal light, which run along a
 * cylinder and close up toward its dark side. */
#pragma once

#include "techniques/gooch/ink-gooch.h"

/* Takes InkGoochParams. */
extern const InkTechnique ink_technique_line_shading;
