#include "sources/mesh/ink-lighting.h"

#include "base/ink-survey.h"

#define MOST_SHADOW_SIDE 3072

#define SUN 0.8f
#define SKY 0.25f
#define FROM_ABOVE 0.07f
#define FROM_CAMERA 0.14f

/* A view is indoors when between these shares of what faces the sun are in shadow. It then gets more of the sky's
 * light, and a share of the sun's through the walls. */
#define OUTDOOR_SHADOW 0.4f
#define INDOOR_SHADOW 0.8f
#define INDOOR_SKY 0.16f
#define INDOOR_SUN 0.55f

/* A model is lit more strongly, up to a limit, until this share of what is seen would reflect so much light. */
#define BRIGHT_SHARE 0.1f
#define BRIGHT 0.4f
#define MOST_GAIN 12
#define SURVEY_SIDE 48

/* Glass mirrors a pale sky, most at its rim, and has the paper behind it. */
#define SHEEN { 0.42f, 0.56f, 0.68f }
#define LEAST_SHEEN 0.14f
#define MOST_SHEEN 0.85f

/* The point is lifted off its surface, which would otherwise shade itself. */
static float
sunlight_at (const InkZBuffer *shadows, InkVec3 point, InkVec3 normal)
{
  const InkVec3 at   = ink_eye_project (&shadows->eye, ink_vec3_step (point, normal, 2.6 / shadows->eye.focal));
  const InkVec  from = { ink_clamp (at.x, 1.5f, shadows->eye.width - 1.51f) - 1.0f,
                         ink_clamp (at.y, 1.5f, shadows->eye.height - 1.51f) - 1.0f };
  const int     left = (int) from.x, top = (int) from.y;
  const float   across[] = { left + 1 - from.x, 1, from.x - left }, down[] = { top + 1 - from.y, 1, from.y - top },
              level = 1 / shadows->eye.focal - at.z;
  float lit         = 0;

  for (int y = 0; y < 3; y++)
    for (int x = 0; x < 3; x++)
      {
        const gsize i = (gsize) (top + y) * shadows->eye.width + left + x;

        lit += across[x] * down[y] * (! shadows->faces[i] || shadows->levels[i] < level);
      }
  return lit / 4;
}

static InkZBuffer *
cast_shadows (const InkZBuffer *view, InkVec3 sun, double zoom, const InkJob *job)
{
  const int       side  = CLAMP (1.2 * MIN (view->eye.width, view->eye.height) * MAX (zoom, 1), 64, MOST_SHADOW_SIDE);
  const InkMatrix as_is = ink_orbit_upright (INK_UP_Z);
  const InkOrbitParams orbit = { side, side, atan2 (sun.x, -sun.y) * 180 / G_PI,
                                 asin (CLAMP (sun.z, -1, 1)) * 180 / G_PI, .zoom = 1 };
  const InkEye         eye   = ink_orbit_frame (&orbit, &as_is, ink_mesh_cloud (view->mesh), 0);

  return ink_zbuffer_of_light (view, &eye, job);
}

static float
share_in_shadow (const InkLighting *lighting)
{
  const InkContact *grid   = &lighting->contact;
  double            facing = 1e-9, lit = 1e-9;

  for (int i = 0; i < grid->width * grid->height; i += 7)
    {
      const InkVec3 normal = ink_vec3_at (grid->cells[i].normal);
      const double  share  = ink_vec3_dot (normal, lighting->sun);

      facing += MAX (share, 0);
      lit += share > 0 ? share * sunlight_at (lighting->shadows, ink_vec3_at (grid->cells[i].point), normal) : 0;
    }
  return 1 - lit / facing;
}

static float
gain_for (const InkSet *set)
{
  const InkEye      *eye    = &set->buffer->eye;
  g_autoptr (GArray) survey = ink_survey_new ();

  for (int i = 0; i < SURVEY_SIDE * SURVEY_SIDE; i++)
    {
      const InkSight sight =
          ink_sight_at (set, i % SURVEY_SIDE * eye->width / SURVEY_SIDE, i / SURVEY_SIDE * eye->height / SURVEY_SIDE);
      const InkPaint paint = ink_sight_paint (set, &sight);

      if (sight.face && paint.emission.r + paint.emission.g + paint.emission.b < BRIGHT)
        ink_survey_add (survey, ink_max (paint.albedo.r, ink_max (paint.albedo.g, paint.albedo.b)));
    }
  return ink_clamp (BRIGHT / (ink_survey_quantile (survey, 1 - BRIGHT_SHARE, 1) + 1e-6f), 1, MOST_GAIN);
}

InkLighting
ink_lighting_of (const InkSet *set, InkVec3 sun, double zoom, const InkJob *job)
{
  InkLighting lighting = { set, sun, .gain = gain_for (set) };

  if (zoom > 0)
    {
      lighting.shadows = cast_shadows (set->buffer, sun, zoom, job);
      lighting.contact = ink_contact_find (set, job);
      lighting.indoors = ink_smoothstep (OUTDOOR_SHADOW, INDOOR_SHADOW, share_in_shadow (&lighting));
    }
  return lighting;
}

void
ink_lighting_clear (InkLighting *lighting)
{
  ink_zbuffer_free (lighting->shadows);
  g_free (lighting->contact.cells);
}

static InkRgb
light_up (const InkLighting *lighting, const InkPaint *paint, float open, float sunlight)
{
  const InkVec3 back = lighting->set->buffer->eye.to_view.row[2];
  const float   light =
      open * (SKY + INDOOR_SKY * lighting->indoors + FROM_ABOVE * ink_vec3_dot (paint->normal, lighting->set->up) +
              FROM_CAMERA * ink_max (ink_vec3_dot (paint->normal, back), 0)) +
      SUN * sunlight * ink_max (ink_vec3_dot (paint->normal, lighting->sun), 0);
  const InkRgb lit = ink_rgb_scale (paint->albedo, paint->unlit ? 1 : light * lighting->gain);

  return (InkRgb) { lit.r + paint->emission.r, lit.g + paint->emission.g, lit.b + paint->emission.b };
}

static InkRgb
through_glass (const InkLighting *lighting, guint32 pane, InkRgb behind, InkVec at)
{
  const InkRay       ray      = ink_eye_ray (&lighting->set->buffer->eye, at);
  const InkSight     sight    = ink_sight_along (lighting->set, pane, ray);
  const InkPaint     paint    = ink_sight_paint (lighting->set, &sight);
  const InkMaterial *material = ink_mesh_material (lighting->set->buffer->mesh, pane - 1);
  const float        rim      = 1 - fabs (ink_vec3_dot (sight.normal, ink_vec3_unit (ray.way)));

  return ink_rgb_mix (material->transmits
                          ? (InkRgb) { behind.r * paint.albedo.r, behind.g * paint.albedo.g, behind.b * paint.albedo.b }
                          : ink_rgb_mix (behind, light_up (lighting, &paint, 1, 1), material->opacity),
                      (InkRgb) SHEEN, ink_mix (LEAST_SHEEN, MOST_SHEEN, rim * rim));
}

InkRgb
ink_lighting_shade (const InkLighting *lighting, const InkSight *sight, const InkPaint *paint, InkVec at)
{
  const InkZBuffer *buffer = lighting->set->buffer;
  const guint32     pane   = buffer->panes ? buffer->panes[(gsize) at.y * buffer->eye.width + (int) at.x] : 0;

  if (ink_zbuffer_is_clear (buffer, sight->face))
    return through_glass (lighting, pane ? pane : sight->face, (InkRgb) { 1, 1, 1 }, at);

  const float  open     = lighting->shadows ? ink_contact_openness (&lighting->contact, lighting->set, sight, at) : 1;
  const float  sunlight = ink_vec3_dot (sight->normal, lighting->sun) <= 0 ? 0
                          : lighting->shadows ? sunlight_at (lighting->shadows, sight->point, sight->normal)
                                              : 1;
  const InkRgb color    = light_up (lighting, paint, open,
                                    ink_mix (INDOOR_SUN * lighting->indoors * open, ink_mix (open, 1, 0.6f), sunlight));

  return pane ? through_glass (lighting, pane, color, at) : color;
}
