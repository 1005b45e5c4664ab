/* Where one material of a material pass meets another. */
#pragma once

#include "features/lines/ink-crests.h"

void ink_material_borders_find (const InkLineSearch *search);
