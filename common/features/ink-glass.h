/* Where glass is seen. */
#pragma once

#include "scene/ink-scene.h"

/* For each pixel the number of its material or object if that is glass, and else 0; or NULL if the scene knows of none.
 */
InkPlane *ink_glass_find (const InkScene *scene, const InkJob *job);
