#include "styles/ink-registry.h"
#include "techniques/figure/ink-callouts.h"
#include "techniques/figure/ink-guides.h"
#include "techniques/figure/ink-section-lines.h"
#include "techniques/gooch/ink-line-shading.h"
#include "techniques/gooch/ink-ridges.h"
#include "techniques/gooch/ink-surfaces.h"
#include "techniques/ink-outlines.h"

typedef struct
{
  InkCommonParams common;
  InkGoochParams  gooch;
  InkFigureParams figure;
  gboolean        section_lines;
} Params;

/* clang-format off */
static const InkChoice shading_choices[] = {
  { "cool-warm", N_("Cool to warm") }, { "standard", N_("Standard") }, { "metal", N_("Metal") }, { "none", N_("None") },
  { "lines", N_("Thin lines") },
  { NULL },
};

static const InkChoice surface_choices[] = {
  { "auto", N_("Albedo, or else the render") }, { "color", N_("The render") }, { "material", N_("One material") },
  { NULL },
};

static const InkChoice ridge_choices[] = {
  { "ink", N_("Ink") }, { "both", N_("Ink with a highlight") }, { "white", N_("Highlight alone") }, { NULL },
};

#define HUES .stage = INK_STAGE_PLACE, .only_if = "shading=cool-warm|metal", .section = N_("Shading")
#define SHADED .stage = INK_STAGE_PLACE, .only_if = "shading=cool-warm|standard|metal", .section = N_("Shading")

static const InkParam params_table[] = {
  { "shading", INK_CHOICE (Params, gooch.kind, shading_choices), .initial = "cool-warm", .stage = INK_STAGE_PLACE,
    .label = N_("_Shading"), .help = N_("How surfaces are shaded. With none, they are bare paper") },
  { "outlines", INK_BOOLEAN (Params, common.outlines.drawn), .initial = "true", .stage = INK_STAGE_PEN,
    .label = N_("Outl_ines"), .help = N_("Draw the outlines as well as the shading") },
  { "part-colors", INK_BOOLEAN (Params, gooch.part_colors), .initial = "false", .stage = INK_STAGE_ANALYZE,
    .label = N_("Color-co_de the parts"), .help = N_("Give each part a color that its neighbors do not have, from a set that suits color-blind readers") },
  { "light-height", INK_DOUBLE (Params, gooch.light_height), .initial = "38", .legal = { -90, 90 }, .slider = { 0, 90 },
    .stage = INK_STAGE_PLACE,
    .label = N_("Light height"), .help = N_("How far the light stands before the page, in degrees: 0 is beside the scene, and 90 at the eye") },
  { "cool", INK_COLOR (Params, gooch.cool), .initial = "#080d26", HUES,
    .label = N_("Cool"), .help = N_("The color that is added on the side away from the light") },
  { "alpha", INK_DOUBLE (Params, gooch.alpha), .initial = "0.56", .legal = { 0, 1 }, HUES,
    .label = N_("Own color in shade"), .help = N_("The share of the surface’s color on the cool side") },
  { "warm", INK_COLOR (Params, gooch.warm), .initial = "#120f08", HUES,
    .label = N_("Warm"), .help = N_("The color that is added on the side toward the light") },
  { "beta", INK_DOUBLE (Params, gooch.beta), .initial = "1", .legal = { 0, 1 }, HUES,
    .label = N_("Own color in light"), .help = N_("The share of the surface’s color on the warm side") },
  { "contrast", INK_DOUBLE (Params, gooch.contrast), .initial = "1", .legal = { 0, 1 }, HUES,
    .label = N_("Contrast"), .help = N_("Steepens the change from cool to warm. At 0 it is Gooch’s straight ramp") },
  { "highlight", INK_COLOR (Params, gooch.highlight), .initial = "#ffffff", SHADED,
    .label = N_("Highlight"), .help = N_("The color of highlights") },
  { "gloss", INK_DOUBLE (Params, gooch.gloss), .initial = "0.9", .legal = { 0, 1 }, SHADED,
    .label = N_("Gloss"), .help = N_("How strong the highlights are on curved surfaces that shine") },
  { "occlusion", INK_DOUBLE (Params, gooch.occlusion), .initial = "0.3", .legal = { 0, 1 }, SHADED,
    .label = N_("Depth of hollows"), .help = N_("How much darker hollows are, by ambient occlusion") },
  { "surface", INK_CHOICE (Params, gooch.surface, surface_choices), .initial = "auto", .stage = INK_STAGE_ANALYZE,
    .section = N_("Color"), .label = N_("Surface"), .help = N_("Where a surface’s own color comes from. A mesh’s materials are its albedo") },
  { "material", INK_COLOR (Params, gooch.material), .initial = "#c4c6ca", .stage = INK_STAGE_PLACE, .section = N_("Color"),
    .label = N_("Material"), .help = N_("The color of surfaces that take none from a pass") },
  { "own-colors", INK_TEXT (Params, gooch.own_colors), .holds = INK_HOLDS_OBJECTS, .initial = "", .stage = INK_STAGE_ANALYZE,
    .per_picture = TRUE, .section = N_("Color"),
    .label = N_("Paint parts"), .help = N_("Colors for single parts, by their names or IDs: “gold: Cover,5; #204080: 7”. Without a color they are red") },
  { "ink", INK_COLOR (Params, common.ink), .initial = "#000000", .stage = INK_STAGE_PEN, .section = N_("Color"),
    .label = N_("Ink"), .help = N_("The color of the outlines") },
  { "ridges", INK_CHOICE (Params, gooch.ridges, ridge_choices), .initial = "both", .stage = INK_STAGE_PEN,
    .only_if = "shading=cool-warm|standard|metal", .section = N_("Kinds of line"),
    .label = N_("Ridges"), .help = N_("How convex creases are drawn on a shaded surface") },
    { "bilevel", INK_BOOLEAN (Params, common.bilevel), .initial = "false", .stage = INK_STAGE_PEN, .section = N_("Color"),
    .label = N_("Black and white only"), .help = N_("Leave no gray pixel, not even along the lines") },
  INK_SECTION_LINES (Params, section_lines),
  { NULL },
};

static const InkPreset presets[] = {
  { "default", N_("Default"), "" },
  { "color-coded", N_("Color-coded"), "part-colors=true" },
  { "metal", N_("Metal"), "shading=metal surface=material material=#c9ccd0 cool=#0a1230 warm=#1c1808 gloss=0.4 occlusion=0.4" },
  { "white-creases", N_("White creases"), "ridges=white beta=0.8 warm=#211d03 crease-width=0.6" },
  { "outlines", N_("Outlines"), "shading=none" },
  { "patent", N_("Patent"),
    "shading=lines bilevel=true light-angle=135 line-width=2.6 contour-width=1.25 occlusion-width=1.1 border-width=1 intersection-width=1 "
    "crease-width=0.75 emphasis=0 markings=false forms=false balloons=false parts-list=false text-size=48" },
  { "hue", N_("Hue"), "outlines=false surface=material cool=#000a66 warm=#594d00 alpha=0.3 beta=0.72" },
  { "hue-outlines", N_("Hue, outlines"), "ridges=ink surface=material cool=#000a66 warm=#594d00 alpha=0.3 beta=0.72" },
  { "standard", N_("Standard"), "shading=standard outlines=false occlusion=0" },
  { "standard-outlines", N_("Std., outlines"), "shading=standard ridges=ink occlusion=0" },
  { "gooch", N_("Gooch 1998"), "cool=#00008c warm=#4d4d00 alpha=0.25 beta=0.5 contrast=0 occlusion=0 ridges=ink" },
  { NULL },
};
/* clang-format on */

static const InkParamTable tables[] = { { params_table, 0 },
                                        { ink_callout_params, offsetof (Params, figure) },
                                        { ink_outline_params, 0 },
                                        INK_COMMON_TABLES,
                                        { NULL } };

const InkStyle ink_style_technical = {
  .schema         = { "technical", sizeof (Params), tables,
                      "line-width=2.3 contour-width=1.5 crease-width=0.52 wobble=0 taper=0 variation=0 emphasis=0.6 "
                              "light-angle=115",
                      presets },
  .title          = N_ ("Technical"),
  .blurb          = N_ ("Draw a render or a mesh as a technical illustration, shaded from cool to warm"),
  .steps = {
    { &ink_technique_gooch, offsetof (Params, gooch), "shading=cool-warm|standard|metal" },
    { &ink_technique_line_shading, offsetof (Params, gooch), "shading=lines" },
    { &ink_technique_section_lines, 0, "section-lines=true" },
    { &ink_technique_ridged_outlines, offsetof (Params, gooch), "outlines=true" },
    { &ink_technique_guides },
    { &ink_technique_callouts, offsetof (Params, figure) },
  },
  .main           = "objects except shading part-colors callouts outlines line-width simplify",
  .roles          = INK_SHAPE_ROLES | INK_ROLE_BIT (INK_ROLE_OCCLUSION),
  .spare          = INK_SPARE_ROLES,
};
