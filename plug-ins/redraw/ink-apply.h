/* Carries out the plan for a redraw. Each layer stays the same layer, so all that the user has set on it stays too. */
#pragma once

#include "redraw/ink-plan.h"

/* For the caller's undo group. Returns the group's parts as they are now, and adds to @copies the name of each hidden
 * copy that it had to make. */
GArray *ink_plan_apply (InkPlan *plan, GPtrArray *copies);

/* Crops or extends a part's layer to @rect, as a redraw would. */
void ink_apply_frame (GimpLayer *layer, InkRect rect);
