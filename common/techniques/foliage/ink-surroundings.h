/* What stands and lies around plants. Both take InkFoliageParams, and must lie under ink_technique_leaves. */
#pragma once

#include "techniques/ink-technique.h"

/* Bark on wood, hatching on buildings, and shadows on the ground. */
extern const InkTechnique ink_technique_surroundings;

/* Watercolor for them and the leaves. */
extern const InkTechnique ink_technique_wash_with_leaves;
