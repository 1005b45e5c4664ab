/* The lens and the rotation under which a scene is seen. View space has x right, y up and z toward the viewer. */
#pragma once

#include "base/ink-linear.h"
#include "base/ink-plane.h"

typedef enum
{
  INK_NORMAL_AUTO,
  INK_NORMAL_WORLD,
  INK_NORMAL_CAMERA,  /* x right, y up, z toward the viewer. */
  INK_NORMAL_FLIPPED, /* The same with y down. */
  INK_NORMAL_PER_RAY, /* V-Ray's: x right, y down, z along each pixel's own ray. */
} InkNormalEncoding;

typedef struct
{
  gboolean          fitted; /* Else the lens is the user's or a usual one, and the rotation a guess. */
  gboolean          orthographic;
  double            focal;    /* In pixels. */
  InkNormalEncoding encoding; /* Never automatic. */
  InkMatrix         to_view;  /* From the normal pass's space. It mirrors if that is left-handed. */
} InkCamera;

/* One of the pass's normals in view space, and all of them. */
InkVec3   ink_camera_view_normal (const InkCamera *camera, const InkPlane *normals, int x, int y);
InkPlane *ink_camera_view_normals (const InkCamera *camera, const InkPlane *normals, const InkJob *job);
