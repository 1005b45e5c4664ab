#include "styles/ink-registry.h"
#include "techniques/figure/ink-guides.h"
#include "techniques/fill/ink-scribble.h"
#include "techniques/fill/ink-watercolor.h"
#include "techniques/ink-outlines.h"
#include "techniques/sketching/ink-sketching.h"

typedef struct
{
  InkCommonParams    common;
  InkSketchingParams strokes;
} Params;

static const InkChoice fill_choices[] = {
  { "none", N_ ("None") },
  { "scribble", N_ ("Pencil") },
  { "wash", N_ ("Watercolor") },
  { NULL },
};

static const InkChoice coloring_choices[] = {
  { "objects", N_ ("The objects’ colors") },
  { "ink", N_ ("Lines in ink") },
  { "monochrome", N_ ("Lines and pencil in ink") },
  { NULL },
};

static const InkChoice pigment_choices[] = {
  { "all", N_ ("All colors") },
  { "primaries", N_ ("Yellow, rose and cobalt") },
  { "earth", N_ ("Ocher, red and black") },
  { "two", N_ ("Sienna and ultramarine") },
  { "sepia", N_ ("Sepia") },
  { NULL },
};

#define STROKES .stage = INK_STAGE_PLACE, .section = N_ ("Strokes")
#define EDGES .stage = INK_STAGE_ANALYZE, .section = N_ ("Edges")
#define FILL .stage = INK_STAGE_PLACE, .section = N_ ("Fill")

/* clang-format off */
static const InkParam params_table[] = {
  { "fill", INK_CHOICE (Params, strokes.fill.kind, fill_choices), .initial = "scribble", .stage = INK_STAGE_PLACE,
    .label = N_("_Fill"), .help = N_("What the drawing is colored in with") },
  { "density", INK_DOUBLE (Params, strokes.particles.density), .initial = "22", .legal = { 0, 100 }, .stage = INK_STAGE_PLACE,
    .label = N_("Number of strokes"), .help = N_("The percentage of edge pixels at which a stroke starts") },
  { "jitter", INK_DOUBLE (Params, strokes.particles.jitter), .initial = "0.05", .legal = { 0, 3.2 }, .slider = { 0, 0.6 },
    .stage = INK_STAGE_PLACE, .label = N_("Loo_seness"), .help = N_("How far a stroke veers off its course, in radians") },

  { "diffusions", INK_INT (Params, strokes.particles.diffusions), .initial = "1", .legal = { 0, 100 }, .slider = { 0, 16 },
    STROKES, .label = N_("Spread of strokes"),
    .help = N_("How often the edge map is blurred. The more, the farther from its edge a stroke may start") },
  { "segments", INK_INT (Params, strokes.particles.segments), .initial = "13", .legal = { 1, INK_MOST_SEGMENTS },
    .slider = { 1, 40 }, STROKES, .label = N_("Stroke length"), .help = N_("The usual number of steps in a stroke") },
  { "force", INK_DOUBLE (Params, strokes.particles.force), .initial = "5", .legal = { 0.01, 100 }, .slider = { 0.1, 20 },
    STROKES, .label = N_("Step length"), .help = N_("The length of a step, in pixels times the scale") },
  { "forgiveness", INK_INT (Params, strokes.particles.forgiveness), .initial = "2", .legal = { 0, INK_MOST_SEGMENTS },
    .slider = { 0, 10 }, STROKES, .label = N_("Bridge gaps"),
    .help = N_("For how many steps a stroke may leave its edge and still go on, if it comes back") },
  { "pull", INK_DOUBLE (Params, strokes.particles.pull), .initial = "0.35", .legal = { 0, 1 }, STROKES,
    .label = N_("Cling to edges"), .help = N_("How strongly a stroke is drawn back to its edge") },
  { "slant", INK_DOUBLE (Params, strokes.particles.slant), .initial = "0", .legal = { -90, 90 }, STROKES, .label = N_("Slant"),
    .help = N_("Makes strokes cross their edge at this angle, in degrees, instead of following it") },
  { "searching", INK_DOUBLE (Params, strokes.searching), .initial = "0.6", .legal = { 0, 1 }, STROKES,
    .label = N_("Searching lines"), .help = N_("How many faint, loose lines lie under the firm ones") },

  { "threshold", INK_DOUBLE (Params, common.lines.threshold), .initial = "0.002", .legal = { 0, 1000 }, .slider = { 0.0002, 0.05 },
    EDGES, .label = N_("Least step in depth"), .help = N_("The least step in depth that is an edge, as a share of its distance") },
  { "details", INK_DOUBLE (Params, strokes.details), .initial = "1", .legal = { 0, 1 }, EDGES, .label = N_("Details"),
    .help = N_("How firmly folds and changes of color are drawn. At 0, only steps in depth are") },

  { "fill-strength", INK_DOUBLE (Params, strokes.fill.strength), .initial = "1", .legal = { 0, 2 }, FILL,
    .only_if = "fill=scribble|wash", .label = N_("Fill strength"), .help = N_("How much color the fill lays down") },
  { "shading", INK_DOUBLE (Params, strokes.fill.shading), .initial = "1", .legal = { 0, 2 }, FILL,
    .only_if = "fill=scribble|wash", .label = N_("Shading"), .help = N_("How deep the fill’s shadows are") },
  { "palette", INK_CHOICE (Params, strokes.fill.pigments, pigment_choices), .initial = "all", FILL,
    .only_if = "fill=scribble|wash", .label = N_("Palette"), .help = N_("The pigments from which all colors are mixed") },
  { "saturation", INK_DOUBLE (Params, strokes.fill.saturation), .initial = "1", .legal = { 0, 2 }, FILL,
    .only_if = "fill=scribble|wash", .label = N_("Saturation"), .help = N_("How strong the fill’s hues are. At 0 it is gray") },
  { "shade-color", INK_COLOR (Params, strokes.fill.shade), .initial = "#8f91a3", FILL, .only_if = "fill=scribble|wash",
    .label = N_("Shadows"), .help = N_("The color that is laid over shadows, beside more of each thing’s own") },
  { "backdrop", INK_DOUBLE (Params, strokes.fill.backdrop), .initial = "0.7", .legal = { 0, 1 }, FILL,
    .only_if = "fill=scribble|wash", .label = N_("Backdrop"), .help = N_("How strongly sky, ground and walls are filled") },
  { "margin", INK_DOUBLE (Params, strokes.fill.margin), .initial = "0.06", .legal = { 0, 0.3 }, FILL,
    .only_if = "fill=scribble|wash", .label = N_("Margin"),
    .help = N_("The bare paper around the backdrop, as a share of the picture’s shorter side") },
  { "fill-angle", INK_DOUBLE (Params, strokes.fill.angle), .initial = "48", .legal = { -90, 90 }, FILL,
    .only_if = "fill=scribble", .label = N_("Angle"), .help = N_("The direction of the pencil where no form leads it, in degrees from level") },
  { "fill-spacing", INK_DOUBLE (Params, strokes.fill.spacing), .initial = "4", .legal = { 2, 100 }, .slider = { 2, 12 }, FILL,
    .only_if = "fill=scribble", .label = N_("Spacing"),
    .help = N_("The distance between the pencil’s strokes, in pixels times the scale") },
  { "sky", INK_COLOR (Params, strokes.fill.sky), .initial = "#ffffff", FILL, .only_if = "fill=wash", .label = N_("Sky"),
    .help = N_("The wash for a transparent or colorless background. White leaves it bare") },

  { "coloring", INK_CHOICE (Params, strokes.fill.coloring, coloring_choices), .initial = "objects", .stage = INK_STAGE_PEN,
    .section = N_("Pen"), .label = N_("Coloring"), .help = N_("Whether strokes take their object’s color, or one ink") },
  { "ink", INK_COLOR (Params, common.ink), .initial = "#2b2a30", .stage = INK_STAGE_PEN, .only_if = "coloring=ink|monochrome",
    .section = N_("Pen"), .label = N_("Ink"), .help = N_("The color of strokes that do not take their object’s") },
  { NULL },
};

static const InkPreset presets[] = {
  { "default", N_("Default"), "" },
  { "pencil", N_("Pencil"),
    "paper=sketchbook density=20 jitter=0.07 pull=0.25 searching=1 overshoot=9 grain=0.8 fill-spacing=4 "
    "fill-strength=0.9 shading=1.1 backdrop=0.62" },
  { "watercolor", N_("Watercolor"),
    "fill=wash paper=watercolor density=20 line-width=2 searching=0.3 grain=0.4 details=0.9 overshoot=3 pull=0.5 jitter=0.04" },
  { "graphite", N_("Graphite"),
    "coloring=monochrome paper=sketchbook line-width=2.5 searching=0.9 overshoot=8 grain=0.6 fill-strength=0.85" },
  { "ballpoint", N_("Ballpoint"),
    "fill=none coloring=ink ink=#1c2f94 density=20 diffusions=2 segments=24 jitter=0.11 pull=0.18 searching=0 "
    "line-width=1.2 taper=0.35 grain=0.2 opacity=0.85 overshoot=4" },
  { "lines", N_("Lines"),
    "fill=none density=26 diffusions=2 segments=9 force=11 jitter=0.05 pull=0.12 searching=0.7 line-width=1.9 "
    "overshoot=18 grain=0.35 details=1" },
  { "hatch", N_("Hatch"),
    "fill=none density=100 diffusions=1 segments=2 force=5.5 jitter=0.08 slant=40 searching=0 line-width=2.3 "
    "overshoot=0 grain=0.25 details=1" },
  { "points", N_("Points"),
    "fill=none density=100 diffusions=1 segments=1 force=0.2 jitter=0 searching=1 line-width=3.8 variation=0.5 "
    "overshoot=0 wobble=0 grain=0.1 details=1" },
  { "brush", N_("Brush"),
    "fill=none paper=watercolor density=14 diffusions=3 segments=11 force=6 jitter=0.09 searching=0.6 line-width=11 "
    "opacity=0.36 variation=0.45 taper=0.9 grain=0.2" },
  { NULL },
};
/* clang-format on */

static const Params fixed = { .common.lines = { { [INK_EDGE_CREASE] = TRUE }, .crease_angle = 30 } };

static const InkParamTable tables[] = { { params_table, 0 }, { ink_soft_line_params, 0 }, INK_COMMON_TABLES, { NULL } };

const InkStyle ink_style_sketch = {
  .schema         = { "sketch", sizeof (Params), tables, "line-width=2.3 overshoot=6 grain=0.7", presets, &fixed },
  .title          = N_ ("Sketch"),
  .blurb          = N_ ("Draw a render as a sketch in colored pencil or watercolor"),
  .steps = {
    { &ink_technique_wash, offsetof (Params, strokes.fill), "fill=wash" },
    { &ink_technique_scribble, offsetof (Params, strokes.fill), "fill=scribble" },
    { &ink_technique_sketching, offsetof (Params, strokes) },
    { &ink_technique_guides },
  },
  .main           = "objects except fill fill-strength line-width jitter simplify paper",
  .roles          = INK_SHAPE_ROLES,
  .spare          = INK_SPARE_ROLES,
  .needs          = INK_ROLE_BIT (INK_ROLE_COLOR) | INK_ROLE_BIT (INK_ROLE_DEPTH),
};
