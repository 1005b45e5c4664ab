#include "techniques/hatching/ink-shade.h"

#include "base/ink-srgb.h"
#include "features/ink-finishes.h"
#include "features/ink-focus.h"
#include "features/ink-lamp.h"
#include "features/ink-tone.h"
#include "features/lines/ink-clutter.h"
#include "features/lines/ink-thickets.h"

/* How dark the deep shade is drawn, and the darkest paint. */
#define SHADE 0.58f
#define PAINT 0.6f

/* What is added for paint that is black beside the rest. */
#define BLACK 0.2f
#define BLACK_FROM 0.42f
#define BLACK_TO 0.8f

/* Small forms are brought out by this share of how far they differ from so many units around. */
#define CONTRAST 0.7f
#define AROUND 16

/* A color that is darker than its picture's by less than this is left white. */
#define PALE 0.14f

/* How much of its darkness a vessel of glass is drawn with; and how dark its sides and metal's bands are at least. */
#define VESSEL 0.7f
#define RIM 0.36f
#define BANDS 0.45f

/* The same for a pane, and the share of that which a streak takes away. */
#define PANE 0.7f
#define STREAK 0.75f

/* How much of its tone a thicket is left with, beside its tufts. */
#define THICKET 0.62f

/* How much of its shade the ground is drawn with. */
#define GROUND 0.72f

/* The share of a light tone that is left among lines of this clutter, and where there is to be no detail. */
#define AMONG_LINES 0.3f
#define CLUTTER 0.17f
#define OFF_FOCUS 0.3f

/* Ink begins between the first two darknesses, and gains more from the third on. The covers add up for black. */
#define FAINTEST 0.07f
#define FAINT 0.17f
#define DARK 0.62f
#define LEAST_COVER 0.05f
#define MIDDLE_COVER 0.54f
#define DARK_COVER 0.3f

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
    .label = N_("Automatic tone"), .help = N_("Shade the light more than the paint, and leave bare paper. Otherwise the ink is as dark as the render") },
  { "black-point", INK_DOUBLE (InkShadeParams, black), .initial = "0", .legal = { -1, 1 }, .slider = { -0.5, 0.8 }, TONE,
    .label = N_("Darkest from"), .help = N_("The tone that gets the most ink. Below 0, even black gets less") },
  { "white-point", INK_DOUBLE (InkShadeParams, white), .initial = "1", .legal = { 0, 2 }, .slider = { 0.3, 1.5 }, TONE,
    .label = N_("Bare paper from"), .help = N_("The tone from which on the paper stays bare. Above 1, highlights get ink too") },
  { "gamma", INK_DOUBLE (InkShadeParams, gamma), .initial = "1", .legal = { 0.1, 10 }, .slider = { 0.3, 3 }, TONE,
    .label = N_("Lightness"), .help = N_("Above 1 the middle tones are lighter, and below 1 darker") },
  { "negative", INK_BOOLEAN (InkShadeParams, negative), .initial = "false", TONE,
    .label = N_("Draw the light"), .help = N_("Put the ink where the light is, for a pale ink on dark paper") },
  { NULL },
};
/* clang-format on */

static InkPlane *
tone_of_light (const InkFrame *frame, const InkRelief *relief, const InkShadeParams *params)
{
  const InkVec3 light = ink_light_direction (frame->common->light_angle, params->light_height);

  if (! params->automatic)
    return ink_lamp_light (relief, frame->scene, light, frame->job);

  const guint8 *zones = ink_features_zones (frame->features, frame->job);
  InkPlane     *tone  = ink_lamp_shade (relief, frame->scene, zones, light, frame->job);

  for (gsize i = 0; i < ink_plane_pixels (tone); i++)
    tone->data[i] =
        1 -
        SHADE * tone->data[i] *
            (ink_zone_at (zones, frame->scene, ink_grid_place_of (relief->grid, i)) == INK_ZONE_SUBJECT ? 1 : GROUND);
  return tone;
}

/* Light counts for more than paint does. */
static float
darkness_at (const InkFrame *frame, const InkRelief *relief, const InkPalette *palette, const InkPlane *panes,
             guint cell)
{
  const InkFour paint = ((InkFour *) palette->colors->data)[cell];
  const float   dark  = ink_palette_darkness (palette, ink_paint_color (paint));
  const float   own   = (PAINT * ink_max (dark - PALE, 0) + BLACK * ink_smoothstep (BLACK_FROM, BLACK_TO, dark)) *
                    ink_smoothstep (1.3f * INK_SHADE_SHINES, 0, paint[3]),
              both = 1 - (1 - own) * (1 - SHADE * ink_max (paint[3], 0) *
                                              (palette->zones[cell] == INK_ZONE_SUBJECT ? 1 : GROUND));

  const InkVec3 normal = ink_vec3_at (relief->normals->data + 4 * cell);

  if (palette->finishes[cell] == INK_OBJECT_GLASS)
    return ink_mix (
        ink_max (VESSEL * both, RIM * ink_square (normal.x) * (1 - ink_finishes_band (normal) / 2)),
        PANE * both *
            (1 - STREAK * ink_finishes_streak (frame->scene, ink_grid_place_of (relief->grid, cell), frame->unit)),
        panes->data[cell]);
  if (palette->finishes[cell] == INK_OBJECT_METAL)
    return ink_mix (ink_max (both, BANDS), both * both, ink_finishes_band (normal));
  return both;
}

static void
sharpen (InkPlane *tone, const InkRelief *relief, const InkJob *job)
{
  g_autoptr (InkPlane) around = ink_plane_copy (tone);

  ink_grid_blur (relief->grid, around, AROUND * relief->unit, job);
  for (gsize i = 0; i < ink_plane_pixels (tone); i++)
    tone->data[i] = ink_saturate (ink_mix (tone->data[i], around->data[i], -CONTRAST));
}

InkPlane *
ink_shade_tone (const InkFrame *frame, const InkRelief *relief, const InkShadeParams *params)
{
  if (params->from == INK_TONE_LIGHT || ! frame->scene->color ||
      (params->automatic && ink_lamp_is_needed (frame->scene)))
    return tone_of_light (frame, relief, params);

  const InkPalette    *palette = params->automatic ? ink_features_palette (frame->features, frame->job) : NULL;
  InkPlane            *tone    = palette ? ink_grid_plane (relief->grid, 1)
                                         : ink_tone_luminance (frame->scene, relief->grid, frame->unit, frame->job);
  const float         *curve   = ink_srgb_table ();
  g_autoptr (InkPlane) panes   = palette ? ink_finishes_panes (relief, palette->finishes, frame->job) : NULL;

  INK_PARALLEL_FOR (frame->job, row, tone->height)
    for (guint i = row * tone->width; i < (row + 1u) * tone->width; i++)
      tone->data[i] =
          palette ? 1 - darkness_at (frame, relief, palette, panes, i) : ink_srgb_look_up (curve, tone->data[i]);
  if (palette)
    sharpen (tone, relief, frame->job);
  return tone;
}

/* An illustrator leaves the faintest shade out, and keeps some paper in all but the darkest. */
static float
coverage_by_eye (float darkness)
{
  return ink_smoothstep (FAINTEST, FAINT, darkness) * (LEAST_COVER + MIDDLE_COVER * darkness) +
         DARK_COVER * ink_smoothstep (DARK, 1, darkness);
}

InkPlane *
ink_shade_coverage (const InkFrame *frame, const InkRelief *relief, const InkShadeParams *params, const InkPlane *tone)
{
  const InkGrid  *grid     = relief->grid;
  const InkPlane *clutter  = ink_features_lines (frame->features, frame->job)->clutter,
                 *thickets = ink_features_lines (frame->features, frame->job)->thickets,
                 *focus    = ink_features_focus (frame->features, frame->job);
  InkPlane *coverage       = ink_grid_plane (grid, 1);

  INK_PARALLEL_FOR (frame->job, i, relief->patches->starts[relief->patches->count])
    {
      const guint  cell = relief->patches->cells[i];
      const InkVec at   = ink_grid_place_of (grid, cell);
      const float  level =
          ink_saturate ((tone->data[cell] - params->black) / ink_max (params->white - params->black, 1e-3f));
      const float light  = params->gamma == 1 ? level : powf (level, 1 / params->gamma);
      const float mask   = ink_scene_mask (frame->scene, at);
      const float wanted = ink_saturate ((params->negative ? light : 1 - light) + 0.5f * ink_max (mask - 1, 0));
      const float room =
          ink_mix (1, ink_mix (AMONG_LINES, 1, wanted * wanted),
                   ink_smoothstep (0, CLUTTER, ink_clutter_at (clutter, frame->unit, at))) *
          (thickets ? ink_mix (1, THICKET, ink_saturate (ink_thickets_at (thickets, frame->unit, at))) : 1) *
          ink_mix (OFF_FOCUS, 1, ink_focus_unmasked (focus, frame->scene, frame->unit, at));

      coverage->data[cell] = ink_min (mask, 1) * (params->automatic ? coverage_by_eye (room * wanted) : wanted);
    }
  return coverage;
}
