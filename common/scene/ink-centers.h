/* The middle of each object in the picture. What is drawn relative to that moves with the object. */
#pragma once

#include "base/ink-plane.h"

/* By ID. A floor or a wall, which runs far along the picture's border, has none. */
GHashTable *ink_centers_find (const InkPlane *ids);

/* Zero if it has none. @homes may be NULL. */
InkVec ink_centers_get (GHashTable *homes, guint32 object);
