/* A light of the user's, in place of the render's. It is a direction in view space. */
#pragma once

#include "features/ink-relief.h"
#include "features/ink-zones.h"

/* A scene that was rendered for its passes alone may have no light in it, or no color pass. */
gboolean ink_lamp_is_needed (const InkScene *scene);

/* On the relief's grid: how light white surfaces look, 0..1. */
InkPlane *ink_lamp_light (const InkRelief *relief, const InkScene *scene, InkVec3 light, const InkJob *job);

/* The same as shade, like a palette's. The ground is bare but for its shadows. @zones are for each pixel. */
InkPlane *ink_lamp_shade (const InkRelief *relief, const InkScene *scene, const guint8 *zones, InkVec3 light,
                          const InkJob *job);
