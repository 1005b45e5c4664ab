#include "techniques/foliage/ink-sun.h"

#define SIDE 768

/* In the light's space, with z toward it. */
typedef struct
{
  InkVec3 at;
  float   radius;
} Ball;

struct _InkSun
{
  InkMatrix to_light;
  InkVec    middle; /* Of the picture. */
  float     focal;
  GArray   *balls;
  InkVec    corner;
  float     scale;
  InkPlane *tops;
};

InkSun *
ink_sun_new (const InkFrame *frame, const InkCrowns *crowns)
{
  const InkFoliageParams *params = frame->params;
  const InkVec3           light  = ink_light_direction (frame->common->light_angle, params->shade.light_height);
  const InkVec3           aside =
      ink_vec3_unit (ink_vec3_cross (light, fabs (light.z) < 0.9 ? (InkVec3) { 0, 0, 1 } : (InkVec3) { 0, 1, 0 }));
  InkSun *sun = g_new (InkSun, 1);

  *sun = (InkSun) { { { aside, ink_vec3_cross (light, aside), light } },
                    { frame->scene->width / 2.0f, frame->scene->height / 2.0f },
                    crowns->focal,
                    g_array_new (FALSE, FALSE, sizeof (Ball)),
                    .tops = ink_plane_new (SIDE, SIDE, 1) };
  return sun;
}

void
ink_sun_free (InkSun *sun)
{
  g_array_unref (sun->balls);
  ink_plane_unref (sun->tops);
  g_free (sun);
}

static Ball
ball_of (const InkSun *sun, InkVec at, float height, float radius)
{
  const float reach = expf (ink_clamp (-height / sun->focal, -8, 8));

  return (Ball) { ink_matrix_apply (&sun->to_light, (InkVec3) { (at.x - sun->middle.x) * reach,
                                                                (sun->middle.y - at.y) * reach, -sun->focal * reach }),
                  radius * reach };
}

void
ink_sun_add (InkSun *sun, InkVec at, float height, float radius)
{
  const Ball ball = ball_of (sun, at, height, radius);

  /* Mountains would leave no room in the buffer for the trees. */
  if (height > -2.3f * sun->focal)
    g_array_append_val (sun->balls, ball);
}

void
ink_sun_shine (InkSun *sun)
{
  const Ball *balls = (Ball *) sun->balls->data;
  InkVec      least = { G_MAXFLOAT, G_MAXFLOAT }, most = { -G_MAXFLOAT, -G_MAXFLOAT };

  for (guint i = 0; i < sun->balls->len; i++)
    {
      least = (InkVec) { ink_min (least.x, balls[i].at.x - balls[i].radius),
                         ink_min (least.y, balls[i].at.y - balls[i].radius) };
      most  = (InkVec) { ink_max (most.x, balls[i].at.x + balls[i].radius),
                         ink_max (most.y, balls[i].at.y + balls[i].radius) };
    }
  sun->corner = least;
  sun->scale  = sun->balls->len ? (SIDE - 8) / ink_max (ink_max (most.x - least.x, most.y - least.y), 1e-3f) : 0;
  for (int i = 0; i < SIDE * SIDE; i++)
    sun->tops->data[i] = -G_MAXFLOAT;
  for (guint i = 0; i < sun->balls->len; i++)
    {
      const InkVec at     = { 4 + (balls[i].at.x - least.x) * sun->scale, 4 + (balls[i].at.y - least.y) * sun->scale };
      const float  radius = ink_max (balls[i].radius * sun->scale, 0.8f);

      for (int y = (int) (at.y - radius); y <= (int) (at.y + radius); y++)
        for (int x = (int) (at.x - radius); x <= (int) (at.x + radius); x++)
          if (ink_square (x + 0.5f - at.x) + ink_square (y + 0.5f - at.y) < radius * radius)
            *ink_plane_clamped (sun->tops, x, y) = ink_max (*ink_plane_clamped (sun->tops, x, y), balls[i].at.z);
    }
}

float
ink_sun_depth (const InkSun *sun, InkVec at, float height)
{
  const Ball   point = ball_of (sun, at, height, 1);
  const InkVec place = { ink_clamp (4 + (point.at.x - sun->corner.x) * sun->scale, 0, SIDE),
                         ink_clamp (4 + (point.at.y - sun->corner.y) * sun->scale, 0, SIDE) };

  return ink_max (*ink_plane_under (sun->tops, place) - point.at.z, 0) / point.radius;
}
