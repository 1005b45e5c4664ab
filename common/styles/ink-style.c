#include "styles/ink-style.h"

/* Below this many of the scene's pixels to a unit, marks would only be wasted on a blur. */
#define LEAST_UNIT 0.2f

/* clang-format off */
const InkParam ink_subject_params[] = {
  { "objects", INK_TEXT (InkCommonParams, objects), .holds = INK_HOLDS_OBJECTS, .initial = "", .stage = INK_STAGE_ANALYZE,
    .per_picture = TRUE, .label = N_("Draw only"),
    .help = N_("The objects that this drawing covers, by their names or IDs: House,wheel*,material:Brass. Left empty, it covers all") },
  { "except", INK_TEXT (InkCommonParams, except), .holds = INK_HOLDS_OBJECTS, .initial = "", .stage = INK_STAGE_ANALYZE,
    .per_picture = TRUE, .label = N_("Except"), .help = N_("The objects that it leaves to other drawings") },
  { "simplify", INK_DOUBLE (InkCommonParams, lines.simplify), .initial = "0.5", .legal = { 0, 1 }, .stage = INK_STAGE_ANALYZE,
    .label = N_("Simplify"), .help = N_("How much is left out to keep the page open. At 0 every line is drawn") },
  { "focus", INK_TEXT (InkCommonParams, lines.focus), .holds = INK_HOLDS_OBJECTS, .initial = "", .stage = INK_STAGE_ANALYZE,
    .per_picture = TRUE, .section = N_("Edges and objects"), .label = N_("Focus"),
    .help = N_("The objects that get detail and weight, by their names or IDs. Left empty, it is the large, near and central thing") },
  { NULL },
};

const InkParam ink_common_params[] = {
  { "light-angle", INK_DOUBLE (InkCommonParams, light_angle), .initial = "125", .legal = { -180, 180 },
    .stage = INK_STAGE_PLACE, .section = N_("Pen"), .label = N_("Light from"),
    .help = N_("Where the light comes from, in degrees: 0 is the right and 90 the top") },
  { "paper", INK_CHOICE (InkCommonParams, paper, ink_paper_choices), .initial = "white", .stage = INK_STAGE_PEN,
    .section = N_("Paper"), .label = N_("Paper"), .help = N_("What lies under the drawing. With none, the render does") },
  { "paper-color", INK_COLOR (InkCommonParams, paper_color), .initial = "#fcfaf3", .stage = INK_STAGE_PEN,
    .only_if = "paper=plain|sketchbook|watercolor|laid", .section = N_("Paper"), .label = N_("Paper color"),
    .help = N_("The color of every kind of paper but white") },
  { "scale", INK_DOUBLE (InkCommonParams, scale), .initial = "0", .legal = { 0, 64 }, .slider = { 0, 4 },
    .stage = INK_STAGE_ANALYZE, .per_picture = TRUE, .section = N_("Paper"), .label = N_("Scale"),
    .help = N_("Multiplies every length. 0 suits the picture’s size: its shorter side divided by 1080") },
  { "seed", INK_INT (InkCommonParams, seed), .initial = "1", .legal = { 0, G_MAXINT }, .stage = INK_STAGE_PLACE,
    .per_picture = TRUE, .label = N_("Seed"), .help = N_("Each number gives another drawing in the same manner") },
  { NULL },
};
/* clang-format on */

InkRect
ink_style_frame (const InkStyle *style, const InkSource *source, gconstpointer params)
{
  const InkOrbitParams *orbit = G_STRUCT_MEMBER_P (params, style->orbit);

  return style->orbit ? (InkRect) { 0, 0, orbit->width, orbit->height }
                      : (InkRect) { 0, 0, source->width, source->height };
}

float
ink_style_unit (const InkCommonParams *params, InkRect size, float zoom)
{
  const float scale = params->scale > 0 ? params->scale : MIN (size.width, size.height) / 1080.0;

  return ink_max (scale / zoom, LEAST_UNIT);
}

gboolean
ink_step_applies (const InkStep *step, const InkSettings *settings)
{
  return step->technique && ink_settings_applies (settings, &(InkParam) { .only_if = step->only_if });
}

gboolean
ink_style_is_stateless (const InkStyle *style, const InkSettings *settings, const InkSource *source)
{
  for (const InkStep *step = style->steps; step < style->steps + INK_MOST_STEPS; step++)
    if (ink_step_applies (step, settings) && step->technique->is_stateless &&
        ! step->technique->is_stateless (G_STRUCT_MEMBER_P (settings->values, step->params), source))
      return FALSE;
  return TRUE;
}
