/* Most renderers store no camera, but it can be fitted: only the right lens and rotation make the slopes of the depth
 * pass agree with the normal pass. */
#pragma once

#include "scene/ink-camera.h"
#include "scene/ink-depth.h"
#include "scene/ink-lens.h"

/* @depth may be NULL. What @lens and @encoding give is not fitted. @normals are unit vectors, or zero. */
InkCamera ink_camera_fit (const InkDepth *depth, const InkPlane *normals, InkLens lens, InkNormalEncoding encoding);
