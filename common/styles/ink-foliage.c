#include "styles/ink-registry.h"
#include "techniques/figure/ink-guides.h"
#include "techniques/foliage/ink-grass.h"
#include "techniques/foliage/ink-plants.h"
#include "techniques/foliage/ink-surroundings.h"
#include "techniques/ink-outlines.h"

typedef struct
{
  InkCommonParams  common;
  InkFoliageParams plants;
} Params;

/* clang-format off */
static const InkChoice primitive_choices[] = {
  { "disc", N_("Discs") }, { "ellipse", N_("Ellipses") }, { "leaf", N_("Leaves") }, { "needles", N_("Needles") },
  { "fronds", N_("Fronds") }, { "blossom", N_("Blossom") }, { "auto", N_("By the plant") }, { NULL },
};
static const InkChoice select_choices[] = { { "auto", N_("Names and shapes") }, { "mask", N_("The mask") }, { NULL } };
static const InkChoice unit_choices[] = { { "buffer", N_("Depth buffer units") }, { "percent", N_("Percent of the tree") }, { NULL } };
static const InkChoice quality_choices[] = { { "high", N_("High: strokes") }, { "fast", N_("Fast: pixels") }, { NULL } };

#define SHAPES .stage = INK_STAGE_PLACE, .section = N_("Leaves")
#define ARCS .stage = INK_STAGE_PEN, .section = N_("Leaf lines")
#define AROUND .section = N_("Wood and surroundings")

static const InkParam params_table[] = {
  { "foliage-ids", INK_TEXT (Params, plants.ids), .holds = INK_HOLDS_OBJECTS, .initial = "", .stage = INK_STAGE_ANALYZE, .per_picture = TRUE,
    .label = N_("Fol_iage"), .help = N_("The objects that are foliage, by their names or IDs: Oak*,5,7. Left empty, it is looked for") },
  { "primitive", INK_CHOICE (Params, plants.primitive, primitive_choices), .initial = "auto", .stage = INK_STAGE_PLACE,
    .label = N_("Leaf shape"), .help = N_("The shape that stands for a few leaves") },
  { "size", INK_DOUBLE (Params, plants.size), .initial = "13", .legal = { 0.1, 300 }, .slider = { 4, 40 }, .stage = INK_STAGE_PLACE,
    .label = N_("Leaf si_ze"), .help = N_("A primitive’s radius on the nearest tree, in pixels times the scale") },
  { "threshold", INK_DOUBLE (Params, plants.threshold), .initial = "2000", .legal = { 0, 65535 }, .slider = { 10, 8000 }, .stage = INK_STAGE_PEN,
    .only_if = "threshold-unit=buffer", .label = N_("Fewer leaf lines"), .help = N_("The least difference in the depth buffer, 0 to 65535, that gets an outline in full light") },
  { "shadow", INK_DOUBLE (Params, plants.shadow), .initial = "1", .legal = { 0, 1 }, .stage = INK_STAGE_PEN, .only_if = "quality=high",
    .label = N_("Sha_dow"), .help = N_("How much shade lowers the threshold and widens the line") },
  { "wash", INK_BOOLEAN (Params, plants.wash), .initial = "false", .stage = INK_STAGE_PLACE, .label = N_("Wash"), .help = N_("Lay watercolor beneath the ink, from the color layer") },
  { "wash-strength", INK_DOUBLE (Params, plants.wash_strength), .initial = "0.9", .legal = { 0, 2 }, .stage = INK_STAGE_PLACE, .only_if = "wash=true", .beside = TRUE,
    .label = N_("Strength"), .help = N_("How much color the wash lays down") },
  { "ink", INK_COLOR (Params, common.ink), .initial = "#121016", .stage = INK_STAGE_PEN, .label = N_("Ink"), .help = N_("The color of all lines") },

  { "select", INK_CHOICE (Params, plants.by_mask, select_choices), .initial = "auto", .stage = INK_STAGE_ANALYZE, .per_picture = TRUE, .section = N_("Leaves"),
    .label = N_("Find foliage by"), .help = N_("How foliage is told where no IDs are named") },
  { "abstraction", INK_DOUBLE (Params, plants.abstraction), .initial = "0.5", .legal = { 0, 3 }, .slider = { 0, 2 }, SHAPES, .label = N_("Larger leaves far away"),
    .help = N_("At 0 leaves shrink with distance, at 1 they keep their size, and above that they grow") },
  { "fold", INK_DOUBLE (Params, plants.fold), .initial = "0.8", .legal = { 0, 1 }, .only_if = "primitive=leaf|auto", SHAPES, .label = N_("Fold"),
    .help = N_("How much a leaf’s outline follows its normal. At 0 all are flat") },
  { "clump-size", INK_DOUBLE (Params, plants.clump_size), .initial = "8", .legal = { 2, 100 }, .slider = { 4, 20 }, SHAPES, .label = N_("Clump size"),
    .help = N_("How many radii a clump is across. Their number follows from that") },

  { "quality", INK_CHOICE (Params, plants.fast, quality_choices), .initial = "high", .stage = INK_STAGE_PLACE, .section = N_("Leaf lines"), .label = N_("Quality"),
    .help = N_("Fast inks the pixels of the depth buffer, with no shade and no pen, and gives no paths") },
  { "threshold-unit", INK_CHOICE (Params, plants.in_percent, unit_choices), .initial = "buffer", ARCS, .label = N_("Thin them by"),
    .help = N_("In the depth buffer’s units far trees get fewer lines; in percent, all get as many") },
  { "threshold-percent", INK_DOUBLE (Params, plants.percent), .initial = "5", .legal = { 0, 100 }, .slider = { 0, 30 }, .only_if = "threshold-unit=percent", ARCS,
    .label = N_("Fewer leaf lines (%)"), .help = N_("The threshold as a percentage of the tree’s depth") },
  { "depth-ratio", INK_DOUBLE (Params, plants.depth_ratio), .initial = "11", .legal = { 1.01, 1000 }, .slider = { 1.5, 60 }, .only_if = "threshold-unit=buffer", ARCS,
    .label = N_("More lines on near trees"), .help = N_("The depth buffer’s z1/z0. A larger one gives near trees more lines, and far ones fewer") },
  { "underline", INK_DOUBLE (Params, plants.underline), .initial = "1", .legal = { 0, 3 }, ARCS, .label = N_("Heavier below"), .help = N_("How much heavier the lower arcs are") },
  { "lower-only", INK_BOOLEAN (Params, plants.lower_only), .initial = "false", ARCS, .label = N_("Lower arcs only"), .help = N_("Within a crown, draw only the lower half of each primitive") },
  { "looseness", INK_DOUBLE (Params, plants.looseness), .initial = "0.25", .legal = { 0, 2 }, .slider = { 0, 1.5 }, ARCS, .label = N_("Looseness"),
    .help = N_("How far each primitive is shifted and turned at random") },
  { "darks", INK_DOUBLE (Params, plants.darks), .initial = "1", .legal = { 0, 2 }, ARCS, .label = N_("Darks"), .help = N_("How much of the deepest shade is hatched") },

  { "wood-threshold", INK_DOUBLE (Params, common.lines.threshold), .initial = "0.0025", .legal = { 0, 1 }, .slider = { 0.0002, 0.05 }, .stage = INK_STAGE_ANALYZE, AROUND,
    .label = N_("Least step in depth"), .help = N_("The least step in depth that is a line on wood and all else, as a share of its distance") },
  { "bark", INK_DOUBLE (Params, plants.bark), .initial = "1", .legal = { 0, 1.5 }, .stage = INK_STAGE_PLACE, AROUND, .label = N_("Bark"), .help = N_("How many strokes run along trunks and boughs") },
  { "grass", INK_DOUBLE (Params, plants.grass), .initial = "1", .legal = { 0, 10 }, .slider = { 0, 4 }, .stage = INK_STAGE_PEN, AROUND, .label = N_("Grass"), .help = N_("How many tufts stand on green ground") },
  { "surroundings", INK_BOOLEAN (Params, plants.surroundings), .initial = "true", .stage = INK_STAGE_PLACE, AROUND, .label = N_("Hatch the surroundings"),
    .help = N_("Shade buildings, and draw shadows on the ground") },
  { NULL },
};

static const InkPreset presets[] = {
  { "default", N_("Default"), "" },
  { "discs", N_("Discs"), "primitive=disc" },
  { "leaves", N_("Leaves"), "primitive=leaf threshold=4000 line-width=2" },
  { "thuja", N_("Thuja"), "primitive=ellipse size=10 threshold=1000 lower-only=true looseness=0.8 darks=0.6 line-width=1.9" },
  { "conifer", N_("Conifer"), "primitive=needles threshold=2500 darks=0.4 line-width=1.9" },
  { "outline-only", N_("Outline only"), "primitive=disc size=15 threshold=20000 shadow=0.25 darks=0 bark=0 grass=0 surroundings=false" },
  { "watercolor", N_("Watercolor"), "wash=true threshold=3000 shadow=0.75 darks=0 bark=0.6 gamma=1.5 line-width=1.7 ink=#2b2a24 paper=watercolor" },
  { NULL },
};
/* clang-format on */

static const Params fixed = {
  .common.scene.keep_specks = TRUE,
  .common.lines    = { { [INK_EDGE_CONTOUR] = TRUE, TRUE, TRUE, TRUE, [INK_EDGE_CREASE] = TRUE }, .crease_angle = 45 },
  .common.outlines = { TRUE,
                       .kinds    = { [INK_EDGE_CONTOUR]      = { 1.15 },
                                     [INK_EDGE_OCCLUSION]    = { 1.25 },
                                     [INK_EDGE_BORDER]       = { 0.7 },
                                     [INK_EDGE_INTERSECTION] = { 0.7 },
                                     [INK_EDGE_CREASE]       = { 0.65 } },
                       .emphasis = 0.5 },
};

static const InkParamTable tables[] = {
  { params_table, 0 },
  { ink_shade_params, offsetof (Params, plants.shade) },
  { ink_hatching_params, offsetof (Params, plants.hatching) },
  { ink_soft_line_params, 0 },
  INK_COMMON_TABLES,
  { NULL },
};

const InkStyle ink_style_foliage = {
  .schema         = { "foliage", sizeof (Params), tables,
                      "line-width=2.2 wobble=0.7 taper=0.65 variation=0.2 width-by-distance=0.5 width-by-light=0.5 "
                              "spacing=4.8 crossing=0.4 hatch-width=0.3 swell=0.6 stroke-length=70 halo=1",
                      presets, &fixed },
  .title          = N_ ("Foliage"),
  .blurb          = N_ ("Draw trees and their surroundings in pen and ink, as an architect would"),
  .steps = {
    { &ink_technique_wash_with_leaves, offsetof (Params, plants), "wash=true" },
    { &ink_technique_surroundings, offsetof (Params, plants), "quality=high" },
    { &ink_technique_grass, offsetof (Params, plants) },
    { &ink_technique_outlines },
    { &ink_technique_leaves, offsetof (Params, plants) },
    { &ink_technique_guides },
  },
  .main           = "objects except primitive size shadow darks line-width wash",
  .roles          = INK_SHAPE_ROLES,
  .spare          = INK_SPARE_ROLES,
  .needs          = INK_ROLE_BIT (INK_ROLE_DEPTH),
};
