#include "scene/ink-orbit.h"

#include "base/ink-limits.h"

/* The share of the picture that a model spans. */
#define FILL 0.9

/* clang-format off */
static const InkChoice framing_choices[] = {
  { "tight", N_("This view") }, { "turntable", N_("A whole turn") }, { NULL },
};

static const InkChoice up_choices[] = {
  { "auto", N_("Automatic") }, { "x", N_("X") }, { "y", N_("Y") }, { "z", N_("Z") },
  { "minus-x", N_("−X") }, { "minus-y", N_("−Y") }, { "minus-z", N_("−Z") }, { NULL },
};

#define VIEW .stage = INK_STAGE_ANALYZE, .per_picture = TRUE, .section = N_("View")

const InkParam ink_orbit_params[] = {
  { "width", INK_INT (InkOrbitParams, width), .initial = "1920", .legal = { 16, INK_MAX_SIDE }, .slider = { 200, 4096 }, VIEW,
    .label = N_("Width"), .help = N_("The picture’s width in pixels") },
  { "height", INK_INT (InkOrbitParams, height), .initial = "1080", .legal = { 16, INK_MAX_SIDE }, .slider = { 200, 4096 }, VIEW,
    .beside = TRUE, .label = N_("Height"), .help = N_("The picture’s height in pixels") },
  { "azimuth", INK_DOUBLE (InkOrbitParams, azimuth), .initial = "35", .legal = { -36000, 36000 }, .slider = { -180, 180 }, VIEW,
    .label = N_("Turn (°)"), .help = N_("Degrees about the up axis: 0 looks at the front, and 90 at the side that was then on your right") },
  { "elevation", INK_DOUBLE (InkOrbitParams, elevation), .initial = "20", .legal = { -90, 90 }, VIEW,
    .label = N_("Tilt (°)"), .help = N_("Degrees above the horizon") },
  { "roll", INK_DOUBLE (InkOrbitParams, roll), .initial = "0", .legal = { -360, 360 }, .slider = { -180, 180 }, VIEW,
    .label = N_("Roll"), .help = N_("Degrees by which the picture is turned counterclockwise") },
  { "zoom", INK_DOUBLE (InkOrbitParams, zoom), .initial = "1", .legal = { 0.05, 50 }, .slider = { 0.5, 6 }, VIEW,
    .label = N_("Zoom"), .help = N_("At 1 the model just fits the picture") },
  { "shift-x", INK_DOUBLE (InkOrbitParams, shift_x), .initial = "0", .legal = { -10, 10 }, .slider = { -0.5, 0.5 }, VIEW,
    .label = N_("Shift right"), .help = N_("Moves the model to the right, by this share of the unzoomed picture") },
  { "shift-y", INK_DOUBLE (InkOrbitParams, shift_y), .initial = "0", .legal = { -10, 10 }, .slider = { -0.5, 0.5 }, VIEW,
    .beside = TRUE, .label = N_("Up"), .help = N_("Moves the model up, by this share of the unzoomed picture") },
  { "framing", INK_CHOICE (InkOrbitParams, framing, framing_choices), .initial = "tight", VIEW,
    .label = N_("Fit"), .help = N_("Whether the model fills this view, or keeps one size and place at every azimuth") },
  { "up", INK_CHOICE (InkOrbitParams, up, up_choices), .initial = "auto", VIEW,
    .label = N_("Up axis"), .help = N_("The axis of the file that points up") },
  { NULL },
};

InkMatrix
ink_orbit_upright (int up)
{
  static const InkMatrix turns[] = {
    { { { 0, 0, -1 }, { 0, 1, 0 }, { 1, 0, 0 } } }, { { { 1, 0, 0 }, { 0, 0, -1 }, { 0, 1, 0 } } },
    { { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } },  { { { 0, 0, 1 }, { 0, 1, 0 }, { -1, 0, 0 } } },
    { { { 1, 0, 0 }, { 0, 0, 1 }, { 0, -1, 0 } } }, { { { -1, 0, 0 }, { 0, 1, 0 }, { 0, 0, -1 } } },
  };

  return turns[up - INK_UP_X];
}
/* clang-format on */

void
ink_cloud_span (InkCloud cloud, InkVec3 way, double *least, double *most)
{
  *least = G_MAXDOUBLE;
  *most  = -G_MAXDOUBLE;
  for (gsize i = 0; i < cloud.count; i++)
    {
      const double along = ink_vec3_dot (way, ink_vec3_at (cloud.points + 3 * i));

      *least = MIN (*least, along);
      *most  = MAX (*most, along);
    }
}

static InkMatrix
rotation_of (const InkOrbitParams *params, const InkMatrix *upright)
{
  const double turn = params->azimuth * G_PI / 180, rise = params->elevation * G_PI / 180,
               roll   = params->roll * G_PI / 180;
  const InkVec3 right = ink_matrix_undo (upright, (InkVec3) { cos (turn), sin (turn), 0 });
  const InkVec3 back =
      ink_matrix_undo (upright, (InkVec3) { sin (turn) * cos (rise), -cos (turn) * cos (rise), sin (rise) });
  const InkVec3 up = ink_vec3_cross (back, right);

  return (InkMatrix) { { ink_vec3_step (ink_vec3_scale (right, cos (roll)), up, -sin (roll)),
                         ink_vec3_step (ink_vec3_scale (up, cos (roll)), right, sin (roll)), back } };
}

/* How far a model reaches in any direction: as it stands, or while it turns about an upright axis. */
typedef struct
{
  InkCloud cloud;
  gboolean turning;
  InkVec3  up, center;
} Shape;

static double
reach_of (const Shape *shape, InkVec3 way)
{
  const double rise = ink_vec3_dot (way, shape->up), level = sqrt (MAX (ink_vec3_dot (way, way) - rise * rise, 0));
  double       least, most                                 = -G_MAXDOUBLE;

  if (! shape->turning)
    ink_cloud_span (shape->cloud, way, &least, &most);
  for (gsize i = 0; shape->turning && i < shape->cloud.count; i++)
    {
      const InkVec3 arm    = ink_vec3_sub (ink_vec3_at (shape->cloud.points + 3 * i), shape->center);
      const double  height = ink_vec3_dot (arm, shape->up);
      const double  along  = ink_vec3_dot (way, shape->center) + rise * height +
                           level * sqrt (MAX (ink_vec3_dot (arm, arm) - height * height, 0));

      most = MAX (most, along);
    }
  return most;
}

static Shape
shape_of (const InkOrbitParams *params, const InkMatrix *upright, InkCloud cloud)
{
  Shape  shape = { cloud, params->framing == INK_FRAMING_TURNTABLE, upright->row[2] };
  double least, most;

  for (int axis = 0; shape.turning && axis < 2; axis++)
    {
      ink_cloud_span (cloud, upright->row[axis], &least, &most);
      shape.center = ink_vec3_step (shape.center, upright->row[axis], (least + most) / 2);
    }
  return shape;
}

/* Along one axis of the picture: the middle of the model and half its extent, between planes that lean by @slope. */
static double
fit_axis (const Shape *shape, const InkEye *eye, int axis, double slope, double *middle)
{
  const InkVec3 lean  = ink_vec3_scale (eye->to_view.row[2], slope);
  const double  one   = reach_of (shape, ink_vec3_step (lean, eye->to_view.row[axis], 1));
  const double  other = reach_of (shape, ink_vec3_step (lean, eye->to_view.row[axis], -1));

  *middle = (one - other) / 2;
  return (one + other) / 2;
}

InkEye
ink_orbit_frame (const InkOrbitParams *params, const InkMatrix *upright, InkCloud cloud, double focal)
{
  const Shape  shape     = shape_of (params, upright, cloud);
  InkEye       eye       = { params->width, params->height, rotation_of (params, upright), .focal = focal,
                             .orthographic = focal == 0 };
  const double room[2]   = { FILL * params->width / 2, FILL * params->height / 2 };
  const double front     = reach_of (&shape, eye.to_view.row[2]),
               thickness = front + reach_of (&shape, ink_vec3_scale (eye.to_view.row[2], -1));
  double middle[2], need[2], back;

  for (int axis = 0; axis < 2; axis++)
    need[axis] = fit_axis (&shape, &eye, axis, focal ? room[axis] / focal : 0, &middle[axis]) / room[axis];

  const int tight = need[1] > need[0];

  if (eye.orthographic)
    {
      eye.focal = 1 / MAX (need[tight], 1e-9);
      back      = front + thickness + 1.25 * MAX (eye.width, eye.height) / eye.focal;
    }
  else
    {
      back = MAX (need[tight] * focal, front + 0.05 * thickness + 1e-6);

      /* The other axis has room to spare, and is centered under the narrower angle that it really spans. */
      const double half = fit_axis (&shape, &eye, ! tight, 0, &middle[! tight]);

      fit_axis (&shape, &eye, ! tight, half / (back - front + thickness / 2), &middle[! tight]);
    }

  const double pixel = 1 / ink_eye_scale (&eye, back - front + thickness / 2);

  eye.place = ink_matrix_undo (&eye.to_view, (InkVec3) { middle[0] - params->shift_x * eye.width * pixel,
                                                         middle[1] - params->shift_y * eye.height * pixel, back });
  eye.focal *= params->zoom;
  return eye;
}

InkSection
ink_section_of (const InkSectionParams *params, const InkOrbitParams *orbit, const InkMatrix *upright, InkCloud cloud)
{
  double least, most;

  if (! params->side)
    return (InkSection) { { 0 }, 1 };

  const int     axis = (params->side - 1) / 2;
  const InkVec3 normal =
      axis < 3 ? ink_vec3_scale (upright->row[axis], params->side % 2 ? -1 : 1) : rotation_of (orbit, upright).row[2];

  /* A hair off the middle, where a symmetric model has vertices and faces of its own. */
  ink_cloud_span (cloud, normal, &least, &most);
  return (InkSection) { normal, most - (params->depth - 1.7e-4) * (most - least) };
}

InkCut
ink_cut_of (const InkSectionParams *params, const InkOrbitParams *orbit, const InkMatrix *upright, InkCloud cloud)
{
  const double turn = orbit->azimuth * G_PI / 180;
  InkCut       cut  = ink_no_cut;

  if (params->side != INK_SIDE_QUARTER)
    cut.planes[0] = ink_section_of (params, orbit, upright, cloud);
  for (int axis = 0; params->side == INK_SIDE_QUARTER && axis < 2; axis++)
    cut.planes[axis] =
        ink_section_of (&(InkSectionParams) { 1 + 2 * axis + (axis ? cos (turn) < 0 : sin (turn) >= 0), params->depth },
                        orbit, upright, cloud);
  return cut;
}

float *
ink_section_flatten (const InkSection *section, InkCloud cloud)
{
  float *points = g_new (float, 3 * cloud.count);

  for (gsize i = 0; i < cloud.count; i++)
    {
      const InkVec3 point = ink_vec3_at (cloud.points + 3 * i);
      const InkVec3 kept  = ink_vec3_step (point, section->normal, -MAX (ink_section_beyond (section, point), 0));

      ink_vec3_put (points + 3 * i, kept);
    }
  return points;
}
