/* Scaling and rotating mix the IDs on the two sides of every border. This gives each such pixel back to one side. Only
 * the first channel is looked at. */
#pragma once

#include "base/ink-plane.h"

/* Whether there are fractions along the borders between whole numbers. */
gboolean ink_ids_are_mixed (const InkPlane *plane);

InkPlane *ink_unmix_ids (const InkPlane *plane);
