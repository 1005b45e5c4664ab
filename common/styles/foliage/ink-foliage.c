#include "styles/foliage/ink-foliage.h"

#include "base/ink-error.h"
#include "styles/foliage/ink-arcs.h"
#include "styles/foliage/ink-clumps.h"
#include "styles/foliage/ink-grass.h"
#include "styles/foliage/ink-scatter.h"

typedef InkFoliageParams Params;

/* clang-format off */
static const InkChoice primitive_choices[] = {
  { "disc", N_("Discs") }, { "ellipse", N_("Ellipses") }, { "leaf", N_("Leaves") }, { "needles", N_("Needles") }, { NULL },
};
static const InkChoice select_choices[] = { { "auto", N_("Rough depth") }, { "mask", N_("The mask") }, { NULL } };
static const InkChoice unit_choices[] = { { "buffer", N_("Depth buffer units") }, { "percent", N_("Percent of the tree") }, { NULL } };
static const InkChoice quality_choices[] = { { "high", N_("High: strokes") }, { "fast", N_("Fast: pixels") }, { NULL } };

#define SHAPES .stage = INK_STAGE_PLACE, .section = N_("Primitives")
#define ARCS .stage = INK_STAGE_PEN, .section = N_("Arcs")
#define AROUND .section = N_("Wood and surroundings")

static const InkParam params_table[] = {
  { "foliage-ids", INK_TEXT (Params, ids), .holds = INK_HOLDS_IDS, .initial = "", .stage = INK_STAGE_ANALYZE, .per_picture = TRUE,
    .label = N_("Fol_iage"), .help = N_("The objects that are foliage, by their IDs: 3,5,7. Left empty, it is looked for") },
  { "primitive", INK_CHOICE (Params, primitive, primitive_choices), .initial = "disc", .stage = INK_STAGE_PLACE,
    .label = N_("Pri_mitive"), .help = N_("The shape that stands for a few leaves") },
  { "size", INK_DOUBLE (Params, size), .initial = "13", .legal = { 0.1, 300 }, .slider = { 4, 40 }, .stage = INK_STAGE_PLACE,
    .label = N_("Si_ze"), .help = N_("A primitive’s radius on the nearest tree, in pixels times the scale") },
  { "threshold", INK_DOUBLE (Params, threshold), .initial = "2000", .legal = { 0, 65535 }, .slider = { 10, 8000 }, .stage = INK_STAGE_PEN,
    .only_if = "threshold-unit=buffer", .label = N_("Thr_eshold"), .help = N_("The least difference in the depth buffer, 0 to 65535, that gets an outline in full light") },
  { "shadow", INK_DOUBLE (Params, shadow), .initial = "1", .legal = { 0, 1 }, .stage = INK_STAGE_PEN, .only_if = "quality=high",
    .label = N_("Sha_dow"), .help = N_("How much shade lowers the threshold and widens the line") },
  { "wash", INK_BOOLEAN (Params, wash), .initial = "false", .stage = INK_STAGE_ANALYZE, .label = N_("Wash"), .help = N_("Lay watercolor beneath the ink, from the color layer") },
  { "wash-strength", INK_DOUBLE (Params, wash_strength), .initial = "0.9", .legal = { 0, 2 }, .stage = INK_STAGE_PLACE, .only_if = "wash=true", .beside = TRUE,
    .label = N_("Strength"), .help = N_("How much color the wash lays down") },
  { "ink", INK_COLOR (Params, ink), .initial = "#121016", .stage = INK_STAGE_PEN, .label = N_("Ink"), .help = N_("The color of all lines") },

  { "select", INK_CHOICE (Params, by_mask, select_choices), .initial = "auto", .stage = INK_STAGE_ANALYZE, .per_picture = TRUE, .section = N_("Primitives"),
    .label = N_("Find foliage by"), .help = N_("How foliage is told where no IDs are named") },
  { "abstraction", INK_DOUBLE (Params, abstraction), .initial = "0.5", .legal = { 0, 3 }, .slider = { 0, 2 }, SHAPES, .label = N_("Abstraction"),
    .help = N_("The weight w: at 0 primitives shrink with distance, at 1 they keep their size, and above that they grow") },
  { "fold", INK_DOUBLE (Params, fold), .initial = "0.8", .legal = { 0, 1 }, .only_if = "primitive=leaf", SHAPES, .label = N_("Fold"),
    .help = N_("How much a leaf’s outline follows its normal. At 0 all are flat") },
  { "clump-size", INK_DOUBLE (Params, clump_size), .initial = "8", .legal = { 2, 100 }, .slider = { 4, 20 }, SHAPES, .label = N_("Clump size"),
    .help = N_("How many radii a clump is across. Their number follows from that") },

  { "quality", INK_CHOICE (Params, fast, quality_choices), .initial = "high", .stage = INK_STAGE_PLACE, .section = N_("Arcs"), .label = N_("Quality"),
    .help = N_("Fast inks the pixels of the depth buffer, with no shade and no pen, and gives no paths") },
  { "threshold-unit", INK_CHOICE (Params, in_percent, unit_choices), .initial = "buffer", ARCS, .label = N_("Threshold in"),
    .help = N_("In the depth buffer’s units far trees get fewer lines; in percent, all get as many") },
  { "threshold-percent", INK_DOUBLE (Params, percent), .initial = "5", .legal = { 0, 100 }, .slider = { 0, 30 }, .only_if = "threshold-unit=percent", ARCS,
    .label = N_("Threshold (%)"), .help = N_("The threshold as a percentage of the tree’s depth") },
  { "depth-ratio", INK_DOUBLE (Params, depth_ratio), .initial = "11", .legal = { 1.01, 1000 }, .slider = { 1.5, 60 }, .only_if = "threshold-unit=buffer", ARCS,
    .label = N_("Depth ratio"), .help = N_("The depth buffer’s z1/z0. A larger one gives near trees more lines, and far ones fewer") },
  { "underline", INK_DOUBLE (Params, underline), .initial = "1", .legal = { 0, 3 }, ARCS, .label = N_("Heavier below"), .help = N_("How much heavier the lower arcs are") },
  { "lower-only", INK_BOOLEAN (Params, lower_only), .initial = "false", ARCS, .label = N_("Lower arcs only"), .help = N_("Within a crown, draw only the lower half of each primitive") },
  { "looseness", INK_DOUBLE (Params, looseness), .initial = "0.25", .legal = { 0, 2 }, .slider = { 0, 1.5 }, ARCS, .label = N_("Looseness"),
    .help = N_("How far each primitive is shifted and turned at random") },
  { "darks", INK_DOUBLE (Params, darks), .initial = "1", .legal = { 0, 2 }, ARCS, .label = N_("Darks"), .help = N_("How much of the deepest shade is hatched") },

  { "wood-threshold", INK_DOUBLE (Params, wood_threshold), .initial = "0.0025", .legal = { 0, 1 }, .slider = { 0.0002, 0.05 }, .stage = INK_STAGE_ANALYZE, AROUND,
    .label = N_("Threshold"), .help = N_("The least step in depth that is a line on wood and all else, as a share of its distance") },
  { "bark", INK_DOUBLE (Params, bark), .initial = "1", .legal = { 0, 1.5 }, .stage = INK_STAGE_PLACE, AROUND, .label = N_("Bark"), .help = N_("How many strokes run along trunks and boughs") },
  { "grass", INK_DOUBLE (Params, grass), .initial = "1", .legal = { 0, 10 }, .slider = { 0, 4 }, .stage = INK_STAGE_PEN, AROUND, .label = N_("Grass"), .help = N_("How many tufts stand on green ground") },
  { "surroundings", INK_BOOLEAN (Params, surroundings), .initial = "true", .stage = INK_STAGE_PLACE, AROUND, .label = N_("Hatch the surroundings"),
    .help = N_("Shade buildings, and draw shadows on the ground") },
  { NULL },
};

static const InkPreset presets[] = {
  { "default", N_("Default"), "" },
  { "leaves", N_("Leaves"), "primitive=leaf threshold=4000 line-width=2" },
  { "thuja", N_("Thuja"), "primitive=ellipse size=10 threshold=1000 lower-only=true looseness=0.8 darks=0.6 line-width=1.9" },
  { "conifer", N_("Conifer"), "primitive=needles threshold=2500 darks=0.4 line-width=1.9" },
  { "outline-only", N_("Outline only"), "size=15 threshold=20000 shadow=0.25 darks=0 bark=0 grass=0 surroundings=false" },
  { "watercolor", N_("Watercolor"), "wash=true threshold=3000 shadow=0.75 darks=0 bark=0.6 gamma=1.5 line-width=1.7 ink=#2b2a24 paper=watercolor" },
  { NULL },
};
/* clang-format on */

typedef struct
{
  InkCrowns       *crowns;
  InkSurroundings *surroundings;
} Analysis;

typedef struct
{
  const Analysis *analysis;
  InkCanopy      *canopy;
  InkHatching    *hatching, *bark; /* These may be NULL. */
  InkWash        *wash;
} Placement;

static gpointer
analyze (const InkFrame *frame, GError **error)
{
  InkCrowns *crowns = ink_crowns_find (frame, error);

  return crowns ? g_memdup2 (&(Analysis) { crowns, ink_surroundings_find (frame, crowns) }, sizeof (Analysis)) : NULL;
}

static void
free_analysis (gpointer data)
{
  Analysis *analysis = data;

  ink_surroundings_free (analysis->surroundings);
  ink_crowns_free (analysis->crowns);
  g_free (analysis);
}

static gpointer
place (const InkFrame *frame, gconstpointer data)
{
  const Params      *params     = frame->params;
  const Analysis    *analysis   = data;
  const gboolean     own_light  = ! params->fast && (params->shade.from == INK_TONE_LIGHT || ! frame->scene->color);
  g_autoptr (InkSun) sun        = own_light ? ink_sun_new (frame, analysis->crowns) : NULL;
  GArray            *primitives = ink_scatter (frame, analysis->crowns);
  Placement         *placement  = g_new (Placement, 1);

  if (sun)
    ink_surroundings_cast (analysis->surroundings, analysis->crowns, sun);
  ink_clumps_shade (primitives, frame, sun);
  ink_scatter_fit (primitives, frame, analysis->crowns);
  *placement = (Placement) { analysis, ink_canopy_new (frame, analysis->crowns, primitives) };
  if (! params->fast)
    ink_surroundings_hatch (analysis->surroundings, frame, analysis->crowns, sun, &placement->hatching,
                            &placement->bark);
  if (analysis->surroundings->palette)
    placement->wash = ink_surroundings_wash (analysis->surroundings, frame, placement->canopy);
  return placement;
}

static void
free_placement (gpointer data)
{
  Placement *placement = data;

  ink_canopy_free (placement->canopy);
  ink_hatching_free (placement->hatching);
  ink_hatching_free (placement->bark);
  ink_wash_unref (placement->wash);
  g_free (placement);
}

/* Takes over @marks. With a @canopy, they lie behind it. */
static void
add_layer (InkDrawing *drawing, const char *label, const InkFrame *frame, const InkCanopy *canopy, InkMarks *marks)
{
  const Params        *params = frame->params;
  g_autoptr (InkMarks) given  = marks;
  g_autoptr (InkMarks) shown =
      canopy ? ink_canopy_clip (canopy, given, 1.2f + frame->unit, frame->job) : ink_marks_ref (given);

  ink_marks_paint (shown, params->ink);
  if (shown->strokes->len)
    ink_drawing_add_marks (drawing, label, shown, (InkMedium) { params->common.pen.grain });
}

static void
add_surroundings (const InkFrame *whole, const Placement *placement, InkDrawing *drawing)
{
  const Params           *params       = whole->params;
  const InkSurroundings  *surroundings = placement->analysis->surroundings;
  const InkFrame          frame        = ink_surroundings_frame (surroundings, whole);
  const InkHatchingParams bark         = { .width = 0.45, .swell = 0.55, .length = 28, .families = 1 };
  g_autoptr (InkMargins)  margins =
      ink_margins_new (surroundings->outlines->chains, frame.scene, params->common.pen.width * frame.unit,
                       params->hatching.halo * frame.unit);
  g_autoptr (InkDrawing) lines =
      ink_drawing_new (drawing->width, drawing->height, drawing->zoom, (InkPaper) { INK_PAPER_NONE }, NULL);

  for (int family = 0; placement->hatching && family < INK_MOST_FAMILIES; family++)
    add_layer (drawing, ink_hatching_labels[family], &frame, placement->canopy,
               ink_hatching_draw (placement->hatching, family, &frame, &params->hatching, margins));
  if (placement->bark)
    add_layer (drawing, N_ ("Bark"), &frame, placement->canopy,
               ink_hatching_draw (placement->bark, 0, &frame, &bark, margins));
  add_layer (drawing, N_ ("Grass"), &frame, placement->canopy,
             ink_grass_draw (surroundings, &frame, placement->analysis->crowns));
  ink_outlines_add (lines, surroundings->outlines, &frame, &surroundings->lines, params->ink);
  for (guint i = 0; i < lines->layers->len; i++)
    add_layer (drawing, ink_drawing_layer (lines, i)->label, &frame, placement->canopy,
               ink_marks_ref (ink_drawing_layer (lines, i)->marks));
}

static void
ink (const InkFrame *frame, gconstpointer data, InkDrawing *drawing)
{
  const Placement       *placement = data;
  g_autoptr (InkShading) pixels =
      ((const Params *) frame->params)->fast ? ink_arcs_as_pixels (placement->canopy, frame) : NULL;

  if (placement->wash)
    ink_drawing_add_wash (drawing, N_ ("Wash"), placement->wash);
  add_surroundings (frame, placement, drawing);
  if (pixels)
    ink_drawing_add_shading (drawing, N_ ("Leaves"), pixels);
  else
    {
      add_layer (drawing, N_ ("Shade of leaves"), frame, NULL, ink_arcs_hatch (placement->canopy, frame));
      add_layer (drawing, N_ ("Leaves"), frame, NULL, ink_arcs_draw (placement->canopy, frame));
    }
}

/* All leaves have the same UVs. */
static gboolean
is_stateless (G_GNUC_UNUSED gconstpointer params, const InkSource *source)
{
  return source->passes[INK_ROLE_POSITION].plane != NULL;
}

static const InkParamTable tables[] = {
  { params_table, 0 },
  { ink_shade_params, offsetof (Params, shade) },
  { ink_hatching_params, offsetof (Params, hatching) },
  INK_COMMON_TABLES,
  { NULL },
};

const InkStyle ink_style_foliage = {
  .schema         = { "foliage", sizeof (Params), tables,
                      "line-width=2.2 wobble=0.7 taper=0.65 variation=0.2 width-by-distance=0.5 width-by-light=0.5 "
                              "spacing=4.4 direction=curvature crossing=0.45 hatch-width=0.45 swell=0.6 stroke-length=70 halo=1",
                      presets },
  .title          = N_ ("Foliage"),
  .blurb          = N_ ("Draw trees and their surroundings in pen and ink, as an architect would"),
  .roles          = INK_SHAPE_ROLES,
  .needs          = INK_ROLE_BIT (INK_ROLE_DEPTH),
  .is_stateless   = is_stateless,
  .analyze        = analyze,
  .free_analysis  = free_analysis,
  .place          = place,
  .free_placement = free_placement,
  .ink            = ink,
};
