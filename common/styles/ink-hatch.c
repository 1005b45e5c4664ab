#include "styles/ink-registry.h"
#include "techniques/figure/ink-guides.h"
#include "techniques/fill/ink-watercolor.h"
#include "techniques/hatching/ink-highlights.h"
#include "techniques/ink-outlines.h"

typedef struct
{
  InkCommonParams  common;
  InkShadingParams shading;
  gboolean         wash, highlights;
  InkFillParams    paint;
} Params;

static const InkChoice marks_choices[] = {
  { "lines", N_ ("Lines") },
  { "dots", N_ ("Dots") },
  { NULL },
};

static const InkChoice coloring_choices[] = {
  { "ink", N_ ("One ink") },
  { "objects", N_ ("The objects’ colors") },
  { NULL },
};

/* clang-format off */
static const InkParam params_table[] = {
  { "outlines", INK_BOOLEAN (Params, common.outlines.drawn), .initial = "true", .stage = INK_STAGE_PEN,
    .label = N_("Outl_ines"), .help = N_("Draw the outlines as well as the shading") },
  { "marks", INK_CHOICE (Params, shading.dots, marks_choices), .initial = "lines", .stage = INK_STAGE_PLACE,
    .section = N_("Hatching"), .label = N_("Marks"), .help = N_("What the shading is made of") },
  { "backdrop", INK_DOUBLE (Params, shading.backdrop), .initial = "0.9", .legal = { 0, 1 }, .stage = INK_STAGE_PLACE,
    .section = N_("Hatching"), .label = N_("Backdrop"),
    .help = N_("How fully ground and walls are shaded. Below 1 they also fade toward the margin; shadows stay") },
  { "ink", INK_COLOR (Params, common.ink), .initial = "#000000", .stage = INK_STAGE_PEN, .section = N_("Color"),
    .label = N_("Ink"), .help = N_("The color of the outlines, and of shading that does not take its object’s") },
  { "coloring", INK_CHOICE (Params, shading.colored, coloring_choices), .initial = "ink", .stage = INK_STAGE_PEN,
    .section = N_("Color"), .label = N_("Shade in"), .help = N_("Whether the shading takes its object’s color, from the color layer") },
  { "highlights", INK_BOOLEAN (Params, highlights), .initial = "false", .stage = INK_STAGE_PLACE, .section = N_("Color"),
    .label = N_("White highlights"), .help = N_("Add white strokes where the light is strongest, for toned paper") },
  { "wash", INK_BOOLEAN (Params, wash), .initial = "false", .stage = INK_STAGE_PLACE, .section = N_("Color"),
    .label = N_("Wash"), .help = N_("Lay watercolor beneath the ink, from the color layer") },
  { "wash-strength", INK_DOUBLE (Params, paint.strength), .initial = "0.7", .legal = { 0, 2 }, .stage = INK_STAGE_PLACE,
    .only_if = "wash=true", .section = N_("Color"), .beside = TRUE,
    .label = N_("Strength"), .help = N_("How much color the wash lays down") },
  { NULL },
};

static const InkPreset presets[] = {
  { "default", N_("Default"), "" },
  { "engraving", N_("Engraving"),
    "spacing=5.6 hatch-width=0.2 crossing=0.45 cross-angle=38 stroke-length=0 white-point=1.14 line-width=2.2 wobble=0 "
    "variation=0 taper=0.9 backdrop=0.95 halo=1.4 ink=#15130f" },
  { "etching", N_("Etching"),
    "spacing=3.9 families=3 crossing=0.22 cross-angle=40 hatch-width=0.42 swell=0.2 stroke-length=70 line-width=2 "
    "wobble=1.1 variation=0.45 overshoot=4 white-point=1.03 ink=#2c1b10 paper=laid paper-color=#f8f1e0" },
  { "crosshatch", N_("Crosshatch"),
    "direction=angle spacing=6 families=3 crossing=0.17 cross-angle=84 hatch-width=0.28 swell=0.3 stroke-length=90 "
    "wobble=0.8 variation=0.3 overshoot=5" },
  { "woodcut", N_("Woodcut"),
    "spacing=10.5 families=1 hatch-width=0.36 stroke-length=0 black-point=0.2 gamma=0.85 line-width=5.5 wobble=1 "
    "variation=0.35 taper=1 halo=3 width-by-light=0.6 ink=#14110e paper=sketchbook paper-color=#f7f0df" },
  { "stipple", N_("Stipple"), "marks=dots hatch-width=0.85 swell=0.6 line-width=2.2 gamma=1.05 black-point=-0.08 wobble=0.3" },
  { "white-on-black", N_("White on black"),
    "negative=true backdrop=0.4 families=1 gamma=0.5 white-point=1.08 hatch-width=0.3 line-width=2 stroke-length=0 halo=3 "
    "width-by-light=0 ink=#f6f3ea paper=plain paper-color=#0d0d10" },
  { "plotter", N_("Plotter"),
    "spacing=4.6 families=3 crossing=0.36 hatch-width=1 swell=0 stroke-length=0 line-width=1.7 contour-width=1 "
    "border-width=1 intersection-width=1 crease-width=1 form-width=1 marking-width=1 emphasis=0 wobble=0.25 "
    "taper=0 variation=0 width-by-distance=0 width-by-light=0" },
  { "ink-and-wash", N_("Ink and wash"), "wash=true gamma=1.7 black-point=-0.15 line-width=2.6 ink=#241c18 paper=watercolor" },
  { "colored-inks", N_("Colored inks"), "coloring=objects backdrop=0.2 white-point=1.3 gamma=0.85 spacing=4.6 line-width=2.4 ink=#26222a" },
  { "pencil", N_("Pencil"), "medium=pencil ink=#26262c spacing=4.2 gamma=0.85 stroke-length=110 overshoot=4 paper=sketchbook" },
  { "charcoal", N_("Charcoal"),
    "medium=charcoal ink=#121112 spacing=6.5 hatch-width=0.4 gamma=0.8 stroke-length=110 wobble=0.9 variation=0.35 "
    "overshoot=5 paper=sketchbook" },
  { "charcoal-and-chalk", N_("Charcoal and chalk"),
    "medium=charcoal highlights=true ink=#141213 spacing=6.5 hatch-width=0.4 stroke-length=110 wobble=0.9 variation=0.35 "
    "overshoot=5 paper=laid paper-color=#a39f98" },
  { "sanguine", N_("Sanguine and chalk"),
    "medium=pencil highlights=true ink=#6e1f0e spacing=4.4 hatch-width=0.3 gamma=0.8 stroke-length=100 line-width=3.2 "
    "paper=laid paper-color=#cdb595" },
  { "marker", N_("Marker"),
    "medium=marker coloring=objects ink=#1d1c24 spacing=5.5 hatch-width=0.9 families=1 gamma=0.45 stroke-length=130 "
    "line-width=2.2 taper=0.2 overshoot=4" },
  { NULL },
};
/* clang-format on */

static const Params fixed = { .paint = { .shading    = 0.6,
                                         .backdrop   = 0.6,
                                         .margin     = 0.06,
                                         .saturation = 1,
                                         .sky        = { 1, 1, 1 },
                                         .shade      = INK_USUAL_SHADE } };

static const InkParamTable tables[] = { { ink_hatching_params, offsetof (Params, shading.lines) },
                                        { params_table, 0 },
                                        { ink_shade_params, offsetof (Params, shading.tone) },
                                        { ink_outline_params, 0 },
                                        INK_COMMON_TABLES,
                                        { NULL } };

const InkStyle ink_style_hatch = {
  .schema         = { "hatch", sizeof (Params), tables,
                      "line-width=2.8 wobble=0.45 variation=0.2 width-by-distance=0.6 width-by-light=0.4", presets, &fixed },
  .title          = N_ ("Hatch"),
  .blurb          = N_ ("Shade a render in pen and ink, with lines that follow the form"),
  .steps = {
    { &ink_technique_wash, offsetof (Params, paint), "wash=true" },
    { &ink_technique_highlights, offsetof (Params, shading), "highlights=true" },
    { &ink_technique_hatching, offsetof (Params, shading) },
    { &ink_technique_outlines, 0, "outlines=true" },
    { &ink_technique_guides },
  },
  .main           = "objects except spacing gamma direction line-width simplify wash",
  .roles          = INK_SHAPE_ROLES,
};
