/* The lines that a mesh's notes ask for: ghosts, trails, and the symbol of a sheet. */
#pragma once

#include "techniques/ink-technique.h"

extern const InkTechnique ink_technique_guides;
