/* Heightens a drawing on toned paper with white, where the light is strongest. Its parameters are InkShadingParams. */
#pragma once

#include "techniques/hatching/ink-hatching.h"

extern const InkTechnique ink_technique_highlights;
