#include "features/ink-lamp.h"

#include "base/ink-srgb.h"
#include "features/ink-shadows.h"

/* Shade begins below this lightness, and deepens this fast. */
#define FULL_LIGHT 0.88f
#define DEEPENING 1.6f

gboolean
ink_lamp_is_needed (const InkScene *scene)
{
  gboolean lit = FALSE;

  for (gsize i = 0; ! lit && scene->color && i < ink_plane_pixels (scene->color); i++)
    lit = ink_rgb_max (ink_rgb_at (scene->color->data + 4 * i)) * scene->color->data[4 * i + 3] > 1e-3f;
  return ink_shot_settle (scene->shot, "lit", 0, (float) lit) == 0 || ! scene->color;
}

/* The light wraps a little around a form, and the sky keeps its dark side from being flat. */
static float
light_on (const InkRelief *relief, gsize cell, InkVec3 light, float shadow)
{
  const InkVec3 normal = ink_vec3_at (relief->normals->data + 4 * cell);
  const float   facing = (1 - shadow) * ink_saturate ((ink_vec3_dot (normal, light) + 0.15f) / 1.15f);

  return ink_srgb_look_up (ink_srgb_table (),
                           0.1f + 0.04f * ink_vec3_dot (normal, relief->up) + 0.86f * facing * sqrtf (facing));
}

InkPlane *
ink_lamp_light (const InkRelief *relief, const InkScene *scene, InkVec3 light, const InkJob *job)
{
  InkPlane *plane = ink_shadows_cast (relief, scene, light, job);

  for (gsize i = 0; i < ink_plane_pixels (plane); i++)
    plane->data[i] = light_on (relief, i, light, plane->data[i]);
  return plane;
}

InkPlane *
ink_lamp_shade (const InkRelief *relief, const InkScene *scene, const guint8 *zones, InkVec3 light, const InkJob *job)
{
  InkPlane *plane = ink_shadows_cast (relief, scene, light, job);

  for (gsize i = 0; i < ink_plane_pixels (plane); i++)
    if (ink_zone_at (zones, scene, ink_grid_place_of (relief->grid, i)) == INK_ZONE_SUBJECT)
      plane->data[i] = ink_max (DEEPENING * (FULL_LIGHT - light_on (relief, i, light, plane->data[i])), 0);
  return plane;
}
