/* A camera in a model's own coordinates. View space has x right, y up and z toward the viewer. */
#pragma once

#include "base/ink-linear.h"
#include "base/ink-math.h"

typedef struct
{
  int       width, height;
  InkMatrix to_view;
  InkVec3   place;
  double    focal; /* In pixels; if orthographic, the pixels in a unit of length. */
  gboolean  orthographic;
} InkEye;

static inline InkVec3
ink_eye_view (const InkEye *eye, InkVec3 point)
{
  return ink_matrix_apply (&eye->to_view, ink_vec3_sub (point, eye->place));
}

/* The pixels in a unit of length, at @distance along the view axis. */
static inline double
ink_eye_scale (const InkEye *eye, double distance)
{
  return eye->orthographic ? eye->focal : eye->focal / distance;
}

/* A point's x and y in the picture, and as z its distance along the view axis. */
static inline InkVec3
ink_eye_project (const InkEye *eye, InkVec3 point)
{
  const InkVec3 view  = ink_eye_view (eye, point);
  const double  scale = ink_eye_scale (eye, -view.z);

  return (InkVec3) { eye->width / 2.0 + scale * view.x, eye->height / 2.0 - scale * view.y, -view.z };
}

/* The points that are seen at one place: @from + distance * @way, with the distance taken along the view axis. */
typedef struct
{
  InkVec3 from, way;
} InkRay;

static inline InkRay
ink_eye_ray (const InkEye *eye, InkVec at)
{
  const InkVec3 *axes  = eye->to_view.row;
  const double   pixel = 1 / eye->focal;
  const InkVec3  aside = ink_vec3_step (ink_vec3_scale (axes[0], (at.x - eye->width / 2.0) * pixel), axes[1],
                                        (eye->height / 2.0 - at.y) * pixel);

  return eye->orthographic ? (InkRay) { ink_vec3_step (eye->place, aside, 1), ink_vec3_scale (axes[2], -1) }
                           : (InkRay) { eye->place, ink_vec3_sub (aside, axes[2]) };
}
