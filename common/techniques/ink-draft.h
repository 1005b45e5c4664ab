/* A mesh's colors and exact edges as they are, which is quick enough for orbiting it. */
#pragma once

#include "techniques/ink-technique.h"

extern const InkTechnique ink_technique_draft;
