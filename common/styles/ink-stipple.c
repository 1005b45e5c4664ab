#include "styles/ink-stipple.h"
#include "styles/ink-registry.h"
#include "techniques/figure/ink-callouts.h"

typedef InkStippleParams Params;

/* clang-format off */
static const InkChoice tissue_choices[] = {
  { "outer", N_("The outer one") }, { "dense", N_("The dense one") }, { "both", N_("Both, in two inks") }, { NULL },
};

static const InkChoice side_choices[] = { INK_SIDE_CHOICES, { NULL } };

#define VALUE .initial = "0", .legal = { -1e300, 1e300 }, .stage = INK_STAGE_ANALYZE, .per_picture = TRUE, .hidden = TRUE
#define LABEL_FILE .holds = INK_HOLDS_FILE, .initial = "", .stage = INK_STAGE_SCENE, .per_picture = TRUE, .section = N_("Figure")
#define BEARING .stage = INK_STAGE_ANALYZE, .per_picture = TRUE, .section = N_("Figure")
#define INNER .only_if = "tissue=both", .section = N_("Second window")
#define FACTOR .stage = INK_STAGE_PLACE, .only_if = "dots=true", .section = N_("Dots")
#define WEIGHT .legal = { 0, 1 }, FACTOR
#define POWER .legal = { 0, 8 }, .slider = { 0, 4 }, FACTOR
#define CURVE .stage = INK_STAGE_ANALYZE, .only_if = "curves=true", .section = N_("Curves")
#define CLIP .initial = "0", .legal = { 0, 0.99 }, .stage = INK_STAGE_ANALYZE, .per_picture = TRUE, .section = N_("Clipping box"), \
  .help = N_("The share of the model that is clipped off on this side, which is the patient’s if the file tells how the patient lies")

static const InkParam main_params[] = {
  { "tissue", INK_CHOICE (Params, view.tissue, tissue_choices), .initial = "outer", .stage = INK_STAGE_ANALYZE,
    .label = N_("Tissu_e"), .help = N_("What the automatic window shows, such as skin or bone") },
  { "window-low", INK_DOUBLE (Params, view.windows[0].low), VALUE, .label = N_("Window from"),
    .help = N_("The scan’s value that counts as empty. Unless the window ends above it, both are chosen automatically") },
  { "window-high", INK_DOUBLE (Params, view.windows[0].high), VALUE, .label = N_("Window to"),
    .help = N_("The scan’s value that counts as full. The surface lies in the middle of the window") },
  { "darkness", INK_DOUBLE (Params, marks.darkness[0]), .initial = "0.21", .legal = { 0, 0.8 }, .slider = { 0, 0.5 }, .stage = INK_STAGE_PLACE,
    .only_if = "dots=true", .label = N_("_Darkness"), .help = N_("The share of the model that dots cover") },
  { "solidity", INK_DOUBLE (Params, view.solidity[0]), .initial = "1", .legal = { 0, 1 }, .stage = INK_STAGE_ANALYZE,
    .label = N_("Sol_idity"), .help = N_("The opacity of a surface: at 0 all behind it shows through, and at 1 nothing") },
  { "dot-size", INK_DOUBLE (Params, marks.dot_size), .initial = "1.75", .legal = { 0.3, 40 }, .slider = { 0.8, 5 }, .stage = INK_STAGE_PLACE,
    .only_if = "dots=true", .label = N_("Dot si_ze"), .help = N_("The width of a dot, in pixels times the scale") },
  { "section", INK_CHOICE (Params, view.section.side, side_choices), .initial = "none", .stage = INK_STAGE_ANALYZE,
    .label = N_("Cut a_way"), .help = N_("The side that a section plane takes off: the patient’s if a scan tells how the patient lies, and else as seen from the front") },
  INK_SECTION_DEPTH (Params, view.section.depth, INK_SIDES),

  { "dots", INK_BOOLEAN (Params, marks.dots), .initial = "true", .stage = INK_STAGE_PLACE, .label = N_("Dots"), .help = N_("Shade with dots") },
  { "curves", INK_BOOLEAN (Params, marks.curves), .initial = "true", .stage = INK_STAGE_PLACE, .beside = TRUE, .label = N_("Curves"),
    .help = N_("Draw the silhouette curves") },
  { "ink", INK_COLOR (Params, marks.inks[0]), .initial = "#0c0b0e", .stage = INK_STAGE_PEN, .label = N_("Ink"), .help = N_("The color of dots and curves") },
  { "isosurface", INK_BOOLEAN (Params, isosurface), .initial = "false", .stage = INK_STAGE_OUTPUT, .per_picture = TRUE,
    .label = N_("Add passes for other styles"), .help = N_("Add the innermost surface as tagged passes, so that every filter can draw it") },

    { "labels", INK_TEXT (Params, view.labels), LABEL_FILE, .label = N_("Label map"),
    .help = N_("The file of a segmentation, whose structures are drawn in color within a faint scan") },
  { "color-table", INK_TEXT (Params, view.color_table), LABEL_FILE, .label = N_("Color table"),
    .help = N_("The file that gives the labels their names and inks. Left empty, one beside the label map with its name is taken") },
  { "structures", INK_TEXT (Params, view.structures), .holds = INK_HOLDS_OBJECTS, .initial = "", .stage = INK_STAGE_ANALYZE, .per_picture = TRUE,
    .section = N_("Figure"), .label = N_("Structures"), .help = N_("The labels that are drawn, by their names or numbers: Liver,*kidney*,7. Left empty, all are") },
  { "structure-darkness", INK_DOUBLE (Params, marks.structure_darkness), .initial = "0.42", .legal = { 0, 0.8 }, .stage = INK_STAGE_PLACE,
    .only_if = "dots=true", .section = N_("Figure"), .label = N_("Darkness of structures"), .help = N_("The share of a structure that its dots cover") },
  { "orientation", INK_BOOLEAN (Params, view.figure.orientation), .initial = "false", BEARING,
    .label = N_("Patient’s sides"), .help = N_("Add R, L, A, P, S and I, if the file says how the patient lies") },
  { "scale-bar", INK_BOOLEAN (Params, view.figure.scale_bar), .initial = "false", BEARING, .beside = TRUE,
    .label = N_("Scale bar"), .help = N_("Add a bar in real units, if those are known") },
  { "unit", INK_CHOICE (Params, view.unit, ink_unit_choices), .initial = "auto", BEARING, .only_if = "scale-bar=true",
    .label = N_("Unit of the spacing"), .help = N_("What the voxels’ spacing is measured in, for a file that does not say") },

  { "inner-low", INK_DOUBLE (Params, view.windows[1].low), VALUE, .label = N_("Second window from"), .help = N_("The scan’s value at which the second window begins") },
  { "inner-high", INK_DOUBLE (Params, view.windows[1].high), VALUE, .label = N_("Second window to"), .help = N_("The scan’s value at which the second window ends") },
  { "inner-darkness", INK_DOUBLE (Params, marks.darkness[1]), .initial = "0.2", .legal = { 0, 0.8 }, .slider = { 0, 0.5 }, .stage = INK_STAGE_PLACE, INNER,
    .label = N_("Darkness"), .help = N_("How dark the second window is drawn") },
  { "inner-solidity", INK_DOUBLE (Params, view.solidity[1]), .initial = "1", .legal = { 0, 1 }, .stage = INK_STAGE_ANALYZE, INNER,
    .label = N_("Solidity"), .help = N_("How much the second window hides what lies behind it") },
  { "inner-ink", INK_COLOR (Params, marks.inks[1]), .initial = "#0c0b0e", .stage = INK_STAGE_PEN, INNER, .label = N_("Ink"),
    .help = N_("The color of the second window’s dots and curves") },

  { "time-point", INK_INT (Params, view.time_point), .initial = "1", .legal = { 1, G_MAXINT }, .slider = { 1, 100 }, .stage = INK_STAGE_SCENE, .per_picture = TRUE,
    .section = N_("Scan"), .label = N_("Time point"), .help = N_("Which volume of a 4D file is drawn, counted from 1") },
  { "smoothing", INK_DOUBLE (Params, view.smoothing), .initial = "1", .legal = { 0, 5 }, .slider = { 0.3, 3 }, .stage = INK_STAGE_SCENE,
    .section = N_("Scan"), .label = N_("Smoothing"), .help = N_("More calms noise and the steps of thick slices; less keeps fine detail") },
  { "table", INK_BOOLEAN (Params, view.table), .initial = "false", .stage = INK_STAGE_SCENE, .section = N_("Scan"), .label = N_("Keep the scanner’s table"),
    .help = N_("Also draw what is thin, lies off the middle and runs unchanged through the whole scan") },
  { "specks", INK_DOUBLE (Params, view.specks), .initial = "3", .legal = { 0, 100 }, .slider = { 0, 20 }, .stage = INK_STAGE_ANALYZE,
    .section = N_("Scan"), .label = N_("Drop specks (%)"), .help = N_("Loose pieces are left out up to this size, as a percentage of the scan’s") },

  { "clip-left", INK_DOUBLE (Params, view.clip[0]), CLIP, .label = N_("Left") },
  { "clip-right", INK_DOUBLE (Params, view.clip[1]), CLIP, .beside = TRUE, .label = N_("Right") },
  { "clip-front", INK_DOUBLE (Params, view.clip[2]), CLIP, .label = N_("Front") },
  { "clip-back", INK_DOUBLE (Params, view.clip[3]), CLIP, .beside = TRUE, .label = N_("Back") },
  { "clip-bottom", INK_DOUBLE (Params, view.clip[4]), CLIP, .label = N_("Bottom") },
  { "clip-top", INK_DOUBLE (Params, view.clip[5]), CLIP, .beside = TRUE, .label = N_("Top") },

  { "light-height", INK_DOUBLE (Params, marks.light_height), .initial = "32", .legal = { -90, 90 }, .slider = { 0, 90 }, .stage = INK_STAGE_PLACE, .section = N_("Light"),
    .label = N_("Light height"), .help = N_("How far the light stands before the page, in degrees: 0 is beside the scene, and 90 at the eye") },
  { "light", INK_DOUBLE (Params, marks.light), .initial = "1", .legal = { 0, 1 }, .stage = INK_STAGE_PLACE, .section = N_("Light"),
    .label = N_("Strength"), .help = N_("How much the lighting factor counts") },
  { "kle", INK_DOUBLE (Params, marks.kle), .initial = "1.45", .legal = { 0, 8 }, .slider = { 0, 4 }, .stage = INK_STAGE_PLACE, .section = N_("Light"),
    .label = N_("Contrast"), .help = N_("The power of the lighting factor. A higher one widens the highlights") },
  { "hollows", INK_DOUBLE (Params, marks.hollows), .initial = "0.9", .legal = { 0, 1 }, .stage = INK_STAGE_PLACE, .section = N_("Light"),
    .label = N_("Depth of hollows"), .help = N_("How much darker hollows are, by ambient occlusion") },

  { "most-dots", INK_DOUBLE (Params, marks.most_dots), .initial = "0", .legal = { 0, 10000 }, .slider = { 0, 40 }, FACTOR,
    .label = N_("Most dots in a voxel"), .help = N_("Nmax, or 0 to solve it for the darkness") },
  { "evenness", INK_DOUBLE (Params, marks.evenness), .initial = "1", WEIGHT, .label = N_("Evenness"),
    .help = N_("How far dots may step aside for each other. At 0 each lies exactly on its point of the volume") },
  { "kgc", INK_DOUBLE (Params, marks.kgc), .initial = "0.85", WEIGHT, .label = N_("Dots within tissue"), .help = N_("The boundary factor where there is no gradient") },
  { "kgs", INK_DOUBLE (Params, marks.kgs), .initial = "0.15", WEIGHT, .label = N_("Dots on its borders"), .help = N_("What a strong gradient adds to the boundary factor") },
  { "kge", INK_DOUBLE (Params, marks.kge), .initial = "1", POWER, .label = N_("Sharpness of borders"), .help = N_("The power of the gradient in the boundary factor") },
  { "ksc", INK_DOUBLE (Params, marks.ksc), .initial = "0.6", WEIGHT, .label = N_("Dots on the front"), .help = N_("The silhouette factor of a surface that faces the eye") },
  { "kss", INK_DOUBLE (Params, marks.kss), .initial = "0.4", WEIGHT, .label = N_("Dots toward the outline"), .help = N_("What a surface adds to the silhouette factor by turning away") },
  { "kse", INK_DOUBLE (Params, marks.kse), .initial = "1", POWER, .label = N_("Keep them to the outline"), .help = N_("A higher power keeps the added dots closer to the silhouette") },
  { "distance", INK_DOUBLE (Params, marks.distance), .initial = "0.1", WEIGHT, .label = N_("Fade with distance"), .help = N_("How much sparser far parts are, and denser near ones") },
  { "kde", INK_DOUBLE (Params, marks.kde), .initial = "1", POWER, .label = N_("Only the very front and back"), .help = N_("A higher power keeps the effect of distance to the very front and back") },
  { "interior", INK_DOUBLE (Params, marks.interior), .initial = "0.3", WEIGHT, .label = N_("Dots inside"),
    .help = N_("How many dots the voxels within a see-through surface get") },
  { "kte", INK_DOUBLE (Params, marks.kte), .initial = "0", POWER, .label = N_("Clear even regions"), .help = N_("The power of the gradient in the interior factor. Above 0 it empties uniform regions") },
  { "kre", INK_DOUBLE (Params, marks.kre), .initial = "2", .legal = { 0, 4 }, FACTOR, .label = N_("More dots when zoomed"),
    .help = N_("The power of the zoom in the count. At 2 the tone stays, and at 0 the number of dots") },

  { "curve-eye", INK_DOUBLE (Params, common.lines.curves.eye), .initial = "0.4", .legal = { 0, 1 }, CURVE, .label = N_("More folds"),
    .help = N_("A curve needs the size of n·E to be below this. More draws more folds") },
  { "curve-edge", INK_DOUBLE (Params, common.lines.curves.edge), .initial = "-0.001", .legal = { -2, 2 }, .slider = { -1.5, 0.5 }, CURVE, .label = N_("Fainter edges too"),
    .help = N_("A curve needs v times the Laplacian of Gaussian to be below this, where −1 is a strong edge") },
  { "curve-gradient", INK_DOUBLE (Params, common.lines.curves.gradient), .initial = "0.02", .legal = { 0, 1 }, CURVE, .label = N_("Only sharp edges"),
    .help = N_("A curve needs the gradient to be above this, where 1 is a strong one") },
  { "shortest", INK_DOUBLE (Params, common.lines.curves.shortest), .initial = "9", .legal = { 0, 500 }, .slider = { 0, 40 }, CURVE, .label = N_("Shortest"),
    .help = N_("Thin curves are dropped below this length, in pixels times the scale") },
  { NULL },
};

static const InkPreset presets[] = {
  { "default", N_("Default"), "" },
  { "bone", N_("Bone"), "tissue=dense" },
  { "skin-and-bone", N_("Skin and bone"), "tissue=both solidity=0.1 darkness=0.07 interior=0 ink=#b4532e ksc=0.35 kss=0.65" },
  { "x-ray", N_("X-ray"), "tissue=both solidity=0 inner-solidity=0.1 darkness=0.1 inner-darkness=0.4 interior=0.15 light=0 ksc=0.08 kss=0.9 kse=1.6 curves=false dot-size=1.6 distance=0.4 paper=plain paper-color=#0b1018 ink=#9fc4e8 inner-ink=#f2f8ff" },
  { "cutaway", N_("Cutaway"), "section=front section-depth=0.45" },
  { "curves", N_("Curves"), "dots=false curve-eye=0.6 line-width=2.2" },
  { "lu", N_("Lu 2002"), "solidity=0 light=0 kgc=0.39 kgs=0.51 kge=1 ksc=0.279 kss=0.45 kse=1.11 kte=1 distance=0.5 darkness=0.16 dot-size=1.4 line-width=1.2" },
  { NULL },
};

/* clang-format on */

static const InkParamTable tables[] = { { main_params, 0 },
                                        { ink_callout_params, offsetof (Params, view.figure) },
                                        { ink_layout_params, offsetof (Params, view.layout) },
                                        { ink_orbit_params, offsetof (Params, view.orbit) },
                                        INK_PAGE_TABLES,
                                        { NULL } };

const InkStyle ink_style_stipple = {
  .schema  = { "stipple", sizeof (Params), tables, "width=1080 line-width=2.1 wobble=0.15 variation=0.2 taper=0.8 width-by-light=0.27",
               presets },
  .title   = N_ ("Stipple"),
  .blurb   = N_ ("Draw a volume scan in dots and curves, as a medical illustrator would"),
  .steps = {
    { &ink_technique_stippling, offsetof (Params, marks) },
    { &ink_technique_callouts, offsetof (Params, view.figure) },

  },
  .main = "tissue darkness solidity dot-size labels structures callouts orientation",
  .viewer  = &ink_volume_viewer,
  .orbit   = offsetof (Params, view.orbit),
};
