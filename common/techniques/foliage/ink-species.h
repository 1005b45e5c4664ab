/* Chooses each plant's mark: by its names, or else by its shape and color. */
#pragma once

#include "techniques/foliage/ink-foliage-params.h"

/* For each square of @step pixels: the InkPrimitiveKind, and the side of a square as large as its plant. */
InkPlane *ink_species_find (const InkFrame *frame, const InkPlane *leafy, int step);
