#include "techniques/hatching/ink-shade.h"

#include "base/ink-srgb.h"
#include "features/ink-tone.h"

static const InkChoice source_choices[] = {
  { "render", N_ ("The render") },
  { "light", N_ ("The light below") },
  { NULL },
};

#define TONE .stage = INK_STAGE_PLACE, .section = N_ ("Tone")

/* clang-format off */
const InkParam ink_shade_params[] = {
  { "tone", INK_CHOICE (InkShadeParams, from, source_choices), .initial = "render", .per_picture = TRUE, TONE,
    .label = N_("Tone from"), .help = N_("Where light and shade come from. Without a color layer, from the light") },
  { "light-height", INK_DOUBLE (InkShadeParams, light_height), .initial = "35", .legal = { -90, 90 },
    .slider = { 0, 90 }, TONE,
    .label = N_("Light height"), .help = N_("How far the light stands before the page, in degrees: 0 is beside the scene, and 90 at the eye") },
  { "auto-tone", INK_BOOLEAN (InkShadeParams, automatic), .initial = "true", TONE,
    .label = N_("Automatic tone"), .help = N_("Leave bare paper in each object’s highlight. Otherwise the ink is as dark as the render") },
  { "black-point", INK_DOUBLE (InkShadeParams, black), .initial = "0", .legal = { -1, 1 }, .slider = { -0.5, 0.8 }, TONE,
    .label = N_("Black point"), .help = N_("The tone that gets the most ink. Below 0, even black gets less") },
  { "white-point", INK_DOUBLE (InkShadeParams, white), .initial = "1", .legal = { 0, 2 }, .slider = { 0.3, 1.5 }, TONE,
    .label = N_("White point"), .help = N_("The tone from which on the paper stays bare. Above 1, highlights get ink too") },
  { "gamma", INK_DOUBLE (InkShadeParams, gamma), .initial = "1", .legal = { 0.1, 10 }, .slider = { 0.3, 3 }, TONE,
    .label = N_("Gamma"), .help = N_("Above 1 the middle tones are lighter, and below 1 darker") },
  { "negative", INK_BOOLEAN (InkShadeParams, negative), .initial = "false", TONE,
    .label = N_("Draw the light"), .help = N_("Put the ink where the light is, for a pale ink on dark paper") },
  { NULL },
};
/* clang-format on */

/* The light wraps a little around a form, and the sky keeps its dark side from being flat. */
static float
light_on (InkVec3 normal, InkVec3 light, InkVec3 up)
{
  const float facing = ink_saturate ((ink_vec3_dot (normal, light) + 0.15f) / 1.15f);

  return 0.1f + 0.04f * ink_vec3_dot (normal, up) + 0.86f * facing * sqrtf (facing);
}

/* A scene that was rendered for its passes alone may have no light in it. */
static gboolean
is_lit (const InkScene *scene)
{
  gboolean lit = FALSE;

  for (gsize i = 0; ! lit && i < ink_plane_pixels (scene->color); i++)
    lit = ink_rgb_max (ink_rgb_at (scene->color->data + 4 * i)) * scene->color->data[4 * i + 3] > 1e-3f;
  return ink_shot_settle (scene->shot, "lit", 0, (float) lit) > 0;
}

InkPlane *
ink_shade_luminance (const InkFrame *frame, const InkRelief *relief, const InkShadeParams *params)
{
  if (params->from == INK_TONE_RENDER && frame->scene->color && (! params->automatic || is_lit (frame->scene)))
    return ink_tone_luminance (frame->scene, relief->grid, frame->unit, frame->job);

  const InkVec3 light     = ink_light_direction (frame->common->light_angle, params->light_height);
  InkPlane     *luminance = ink_grid_plane (relief->grid, 1);

  for (gsize i = 0; i < ink_plane_pixels (luminance); i++)
    luminance->data[i] = light_on (ink_vec3_at (relief->normals->data + 4 * i), light, relief->up);
  return luminance;
}

/* An illustrator leaves the faintest shade out, and keeps some paper in all but the darkest. */
static float
coverage_by_eye (float darkness)
{
  return ink_smoothstep (0.03f, 0.18f, darkness) * (0.07f + 0.62f * darkness) +
         0.16f * ink_smoothstep (0.7f, 1, darkness);
}

InkPlane *
ink_shade_coverage (const InkFrame *frame, const InkRelief *relief, const InkShadeParams *params,
                    const InkPlane *luminance)
{
  const InkGrid       *grid     = relief->grid;
  g_autoptr (InkPlane) balanced = params->automatic ? ink_tone_balance (frame->scene, luminance, grid, relief->patches,
                                                                        0.7f, frame->unit, frame->job)
                                                    : NULL;
  InkPlane            *coverage = ink_grid_plane (grid, 1);
  const float         *curve    = ink_srgb_table ();

  INK_PARALLEL_FOR (frame->job, i, relief->patches->starts[relief->patches->count])
    {
      const guint cell   = relief->patches->cells[i];
      const float given  = balanced ? balanced->data[cell] : ink_srgb_look_up (curve, luminance->data[cell]);
      const float level  = ink_saturate ((given - params->black) / ink_max (params->white - params->black, 1e-3f));
      const float light  = params->gamma == 1 ? level : powf (level, 1 / params->gamma);
      const float mask   = ink_scene_mask (frame->scene, ink_grid_place_of (grid, cell));
      const float wanted = ink_saturate ((params->negative ? light : 1 - light) + 0.5f * ink_max (mask - 1, 0));

      coverage->data[cell] = ink_min (mask, 1) * (balanced ? coverage_by_eye (wanted) : wanted);
    }
  return coverage;
}
