/* Tufts of grass on green ground: a few here and there, and more at the foot of each trunk. */
#pragma once

#include "techniques/ink-technique.h"

/* Takes InkFoliageParams, and must lie under ink_technique_leaves. */
extern const InkTechnique ink_technique_grass;
