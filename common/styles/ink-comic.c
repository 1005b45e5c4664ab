#include "styles/ink-registry.h"
#include "techniques/comic/ink-tones.h"
#include "techniques/figure/ink-guides.h"
#include "techniques/ink-outlines.h"

typedef struct
{
  InkCommonParams common;
  InkComicParams  comic;
} Params;

/* clang-format off */
static const InkChoice screen_choices[] = {
  { "dots", N_("Dots") }, { "lines", N_("Lines") }, { "gray", N_("Flat grays") }, { "color", N_("Flat colors") },
  { "none", N_("None") }, { NULL },
};

static const InkChoice light_choices[] = { { "render", N_("The render") }, { "light", N_("The light below") }, { NULL } };

#define TONES .stage = INK_STAGE_PLACE, .section = N_("Tone")

static const InkParam params_table[] = {
  { "screen", INK_CHOICE (Params, comic.kind, screen_choices), .initial = "dots", .stage = INK_STAGE_PLACE,
    .label = N_("_Screen"), .help = N_("What tones and shadows are made of") },
  { "blacks", INK_DOUBLE (Params, comic.blacks), .initial = "0.5", .legal = { 0, 1 }, .stage = INK_STAGE_PLACE,
    .label = N_("_Blacks"), .help = N_("How much is filled with solid ink: at 0 nothing, and at 1 every shadow") },
  { "frequency", INK_DOUBLE (Params, comic.frequency), .initial = "0", .legal = { 0, 300 }, .slider = { 0, 100 },
    .stage = INK_STAGE_PLACE, .only_if = "screen=dots|lines",
    .label = N_("_Frequency"), .help = N_("The screen’s lines in an inch of the image’s print size. 0 suits the picture") },
  { "bilevel", INK_BOOLEAN (Params, common.bilevel), .initial = "false", .per_picture = TRUE, .stage = INK_STAGE_PLACE,
    .label = N_("Black and white only"), .help = N_("Leave no gray pixel, for print at 600 or 1200 dpi. Grays and colors become dots") },
  { "screen-angle", INK_DOUBLE (Params, comic.angle), .initial = "45", .legal = { -90, 90 }, TONES, .only_if = "screen=dots|lines",
    .label = N_("Angle"), .help = N_("The direction of the screen, in degrees from level") },
  { "tone-strength", INK_DOUBLE (Params, comic.own), .initial = "1", .legal = { 0, 2 }, TONES, .only_if = "screen=dots|lines|gray|color",
    .label = N_("Own tones"), .help = N_("How strongly each thing’s own darkness or color is shown") },
  { "shading", INK_DOUBLE (Params, comic.shadows), .initial = "1", .legal = { 0, 2 }, TONES, .only_if = "screen=dots|lines|gray|color",
    .label = N_("Shading"), .help = N_("How deep the shadows are") },
  { "shade-color", INK_COLOR (Params, comic.shade), .initial = "#2a1e46", TONES, .only_if = "screen=color",
    .label = N_("Shadows"), .help = N_("The color that is laid thinly over shadows") },
  { "tone", INK_CHOICE (Params, comic.own_light, light_choices), .initial = "render", .per_picture = TRUE, TONES,
    .label = N_("Tone from"), .help = N_("Where light and shade come from. Without a color layer, from the light") },
  { "light-height", INK_DOUBLE (Params, comic.light_height), .initial = "35", .legal = { -90, 90 }, .slider = { 0, 90 }, TONES,
    .label = N_("Light height"), .help = N_("How far the light stands before the page, in degrees: 0 is beside the scene, and 90 at the eye") },
  { "ink", INK_COLOR (Params, common.ink), .initial = "#000000", TONES,
    .label = N_("Ink"), .help = N_("The color of lines, screens and blacks") },
  { NULL },
};

static const InkPreset presets[] = {
  { "manga", N_("Manga"), "" },
  { "background", N_("Background"), "blacks=0.15 tone-strength=0.55 shading=0.6 line-width=2 width-by-light=0.25 taper=0.5" },
  { "noir", N_("Noir"), "screen=lines blacks=1 tone-strength=1.2 shading=1.6 line-width=4 width-by-light=0.8 taper=1 variation=0.3" },
  { "clear-line", N_("Clear line"),
    "screen=color blacks=0 shading=0 tone-strength=0.9 line-width=2.5 contour-width=1 crease-width=0.8 border-width=0.9 "
    "emphasis=0.5 taper=0.2 variation=0 width-by-light=0 width-by-distance=0.2" },
  { "cel", N_("Cel animation"),
    "screen=color blacks=0 line-width=2.2 taper=0.6 variation=0.05 width-by-light=0.2 ink=#241a1c" },
  { NULL },
};
/* clang-format on */

static const Params fixed = { .common.outlines.drawn = TRUE };

static const InkParamTable tables[] = { { params_table, 0 }, { ink_outline_params, 0 }, INK_COMMON_TABLES, { NULL } };

const InkStyle ink_style_comic = {
  .schema = { "comic", sizeof (Params), tables,
              "line-width=3.1 contour-width=1.35 wobble=0 taper=0.9 variation=0.18 width-by-distance=0.6 width-by-light=0.55", presets, &fixed },
  .title  = N_ ("Comic"),
  .blurb  = N_ ("Draw a render as a comic: inked lines, blacks, and screen tones or flat colors"),
  .steps = {
    { &ink_technique_comic, offsetof (Params, comic) },
    { &ink_technique_guides },
  },
  .main   = "objects except screen blacks frequency line-width simplify bilevel",
  .roles  = INK_SHAPE_ROLES,
  .spare  = INK_SPARE_ROLES,
};
