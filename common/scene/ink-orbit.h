/* The view of a mesh or a volume. Models stand upright: z is up, and azimuth 0 looks at their front, from negative y.
 */
#pragma once

#include "base/ink-linear.h"
#include "base/ink-math.h"
#include "settings/ink-param.h"

/* In the order of their choices. */
typedef enum
{
  INK_FRAMING_TIGHT,
  INK_FRAMING_TURNTABLE,
} InkFraming;

typedef struct
{
  int    width, height;
  double azimuth, elevation, roll; /* Degrees. */
  double zoom, shift_x, shift_y;
  int    framing; /* InkFraming */
  int    up;      /* 0 for the file's own; else see ink_orbit_upright(). */
} InkOrbitParams;

typedef struct
{
  int    side; /* That is cut away, or 0 for none. */
  double depth;
} InkSectionParams;

extern const InkParam ink_orbit_params[], ink_section_params[];

enum
{
  INK_UP_X = 1,
  INK_UP_Y,
  INK_UP_Z,
  /* Their opposites follow. */
};

/* The rotation that turns the axis @up into z. */
InkMatrix ink_orbit_upright (int up);

/* Toward the light, in view space, from its angle on the page and its height above it in degrees. */
static inline InkVec3
ink_light_direction (double angle, double height)
{
  return (InkVec3) { cos (angle * INK_DEGREE) * cos (height * INK_DEGREE),
                     sin (angle * INK_DEGREE) * cos (height * INK_DEGREE), sin (height * INK_DEGREE) };
}

/* A camera in a model's own coordinates. View space has x right, y up and z toward the viewer. */
typedef struct
{
  int       width, height;
  InkMatrix to_view;
  InkVec3   place;
  double    focal; /* In pixels; if orthographic, the pixels in a unit of length. */
  gboolean  orthographic;
} InkEye;

/* Points that span a model, as x, y and z each. */
typedef struct
{
  const float *points;
  gsize        count;
} InkCloud;

/* Frames @cloud, which @upright stands up. @focal is in pixels, or 0 for an orthographic camera. All of the cloud then
 * lies in front of the camera. */
InkEye ink_orbit_frame (const InkOrbitParams *params, const InkMatrix *upright, InkCloud cloud, double focal);

/* The least and the greatest product of @way with a point. */
void ink_cloud_span (InkCloud cloud, InkVec3 way, double *least, double *most);

/* What lies beyond a plane, in the direction of its normal, is cut away. */
typedef struct
{
  InkVec3 normal; /* Zero if nothing is cut. */
  double  offset;
} InkSection;

InkSection ink_section_of (const InkSectionParams *params, const InkOrbitParams *orbit, const InkMatrix *upright,
                           InkCloud cloud);

/* As many points, which span what @section leaves of @cloud. */
float *ink_section_flatten (const InkSection *section, InkCloud cloud);

/* Above 0 for a point that is cut away. */
static inline double
ink_section_beyond (const InkSection *section, InkVec3 point)
{
  return ink_vec3_dot (section->normal, point) - section->offset;
}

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
