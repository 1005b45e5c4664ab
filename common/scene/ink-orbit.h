/* The view of a mesh or a volume. Models stand upright: z is up, and azimuth 0 looks at their front, from negative y.
 */
#pragma once

#include "base/ink-linear.h"
#include "base/ink-math.h"
#include "scene/ink-eye.h"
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

/* In the order of their choices. Between these come the six sides, in a pair for each axis. */
enum
{
  INK_SIDE_NONE,
  INK_SIDE_NEAR = 7,
  INK_SIDE_QUARTER, /* Only of a mesh. */

};

typedef struct
{
  int    side; /* That is cut away. */
  double depth;
} InkSectionParams;

extern const InkParam ink_orbit_params[];

/* clang-format off */
#define INK_SIDE_CHOICES \
  { "none", N_("Nothing") }, { "left", N_("The left") }, { "right", N_("The right") }, { "front", N_("The front") }, \
  { "back", N_("The back") }, { "bottom", N_("The bottom") }, { "top", N_("The top") }, { "near", N_("The near side") }
#define INK_SIDES "section=left|right|front|back|bottom|top|near"
#define INK_SECTION_DEPTH(Struct, member, sides) \
  { "section-depth", INK_DOUBLE (Struct, member), .initial = "0.5", .legal = { 0, 0.99 }, .stage = INK_STAGE_ANALYZE, \
    .only_if = (sides), .label = N_("Depth of the cut"), .help = N_("The share of the model that is cut away") }
/* clang-format on */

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

/* What lies beyond both planes is cut away. */
typedef struct
{
  InkSection planes[2];
} InkCut;

static const InkCut ink_no_cut = { { { { 0 }, 1 }, { { 0 }, -1 } } };

/* A quarter is that which faces the camera. For any other side, all lies beyond the second plane. */
InkCut ink_cut_of (const InkSectionParams *params, const InkOrbitParams *orbit, const InkMatrix *upright,
                   InkCloud cloud);

static inline gboolean
ink_cut_is_quarter (const InkCut *cut)
{
  return ink_vec3_dot (cut->planes[1].normal, cut->planes[1].normal) > 0;
}

static inline gboolean
ink_cut_takes (const InkCut *cut, InkVec3 point)
{
  return ink_section_beyond (&cut->planes[0], point) > 0 && ink_section_beyond (&cut->planes[1], point) > 0;
}
