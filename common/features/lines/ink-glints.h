/* The few streaks by which a drawing says "glass": slanted on a flat pane, and along the form on a curved one. */
#pragma once

#include "features/lines/ink-crests.h"

void ink_glints_find (const InkLineSearch *search);
