/* Most renderers store no camera, but it can be fitted: only the right lens and rotation make the slopes of the depth
 * pass agree with the normal pass. View space has x right, y up and z toward the viewer. */
#pragma once

#include "base/ink-linear.h"
#include "scene/ink-depth.h"

typedef struct
{
  gboolean          fitted; /* Else the lens is the user's or a usual one, and the rotation a guess. */
  gboolean          orthographic;
  double            focal;    /* In pixels. */
  InkNormalEncoding encoding; /* Never automatic. */
  InkMatrix         to_view;  /* From the normal pass's space. It mirrors if that is left-handed. */
} InkCamera;

/* @depth may be NULL. What @lens and @encoding give is not fitted. @normals are unit vectors, or zero. */
InkCamera ink_camera_fit (const InkDepth *depth, const InkPlane *normals, InkLens lens, InkNormalEncoding encoding);

/* One of the pass's normals in view space, and all of them. */
InkVec3   ink_camera_view_normal (const InkCamera *camera, const InkPlane *normals, int x, int y);
InkPlane *ink_camera_view_normals (const InkCamera *camera, const InkPlane *normals, const InkJob *job);
