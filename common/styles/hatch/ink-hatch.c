#include "styles/hatch/ink-hatch.h"

#include "base/ink-error.h"
#include "styles/line/ink-dots.h"
#include "styles/line/ink-hatching.h"
#include "styles/line/ink-outlines.h"
#include "styles/paint/ink-watercolor.h"
#include "styles/paint/ink-zones.h"
#include "styles/tone/ink-shade.h"

enum
{
  MARKS_LINES,
  MARKS_DOTS
};

enum
{
  COLORING_INK,
  COLORING_OBJECTS
};

typedef struct
{
  InkCommonParams   common;
  InkOutlineParams  lines;
  InkHatchingParams hatching;
  InkShadeParams    shade;
  gboolean          outlines, wash;
  int               marks, coloring;
  double            wash_strength, backdrop;
  InkRgb            ink;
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
  { "outlines", INK_BOOLEAN (Params, outlines), .initial = "true", .stage = INK_STAGE_PEN,
    .label = N_("Outl_ines"), .help = N_("Draw the outlines as well as the shading") },
  { "marks", INK_CHOICE (Params, marks, marks_choices), .initial = "lines", .stage = INK_STAGE_PLACE,
    .section = N_("Hatching"), .label = N_("Marks"), .help = N_("What the shading is made of") },
  { "backdrop", INK_DOUBLE (Params, backdrop), .initial = "1", .legal = { 0, 1 }, .stage = INK_STAGE_PLACE,
    .section = N_("Hatching"), .label = N_("Backdrop"),
    .help = N_("How fully ground and walls are shaded. Below 1 they also fade toward the margin; shadows stay") },
  { "ink", INK_COLOR (Params, ink), .initial = "#000000", .stage = INK_STAGE_PEN, .section = N_("Color"),
    .label = N_("Ink"), .help = N_("The color of the outlines, and of shading that does not take its object’s") },
  { "coloring", INK_CHOICE (Params, coloring, coloring_choices), .initial = "ink", .stage = INK_STAGE_ANALYZE,
    .section = N_("Color"), .label = N_("Shade in"), .help = N_("Whether the shading takes its object’s color, from the color layer") },
  { "wash", INK_BOOLEAN (Params, wash), .initial = "false", .stage = INK_STAGE_ANALYZE, .section = N_("Color"),
    .label = N_("Wash"), .help = N_("Lay watercolor beneath the ink, from the color layer") },
  { "wash-strength", INK_DOUBLE (Params, wash_strength), .initial = "0.7", .legal = { 0, 2 }, .stage = INK_STAGE_PLACE,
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
    "border-width=1 intersection-width=1 crease-width=1 emphasis=0 wobble=0.25 taper=0 variation=0 "
    "width-by-distance=0 width-by-light=0" },
  { "ink-and-wash", N_("Ink and wash"), "wash=true gamma=1.7 black-point=-0.15 line-width=2.6 ink=#241c18 paper=watercolor" },
  { "colored-inks", N_("Colored inks"), "coloring=objects backdrop=0.2 white-point=1.3 gamma=0.85 spacing=4.6 line-width=2.4 ink=#26222a" },
  { NULL },
};
/* clang-format on */

typedef struct
{
  InkOutlines *outlines;
  InkRelief   *relief;
  InkPalette  *palette; /* Only if color is wanted, and there is any. */
} Analysis;

typedef struct
{
  const Analysis *analysis;
  InkPlane       *coverage;
  InkHatching    *hatching; /* NULL for dots. */
  InkWash        *wash;
} Placement;

static gpointer
analyze (const InkFrame *frame, GError **error)
{
  const Params *params   = frame->params;
  InkOutlines  *outlines = ink_outlines_find (frame, &params->lines, error);

  if (! outlines)
    return NULL;

  Analysis *analysis = g_new (Analysis, 1);

  *analysis = (Analysis) { outlines, ink_relief_new (frame->scene, outlines->edges, frame->unit, frame->job) };
  if (frame->scene->color && (params->wash || params->coloring == COLORING_OBJECTS))
    analysis->palette = ink_palette_new (frame->scene, outlines->edges, frame->unit, frame->job);
  return analysis;
}

static void
free_analysis (gpointer data)
{
  Analysis *analysis = data;

  ink_relief_free (analysis->relief);
  ink_outlines_free (analysis->outlines);
  ink_palette_free (analysis->palette);
  g_free (analysis);
}

static void
calm_backdrop (const InkFrame *frame, const Analysis *analysis, InkPlane *coverage)
{
  const Params      *params = frame->params;
  g_autofree guint8 *zones  = ink_zones_find (frame->scene, analysis->outlines->edges, frame->job);

  INK_PARALLEL_FOR (frame->job, row, coverage->height)
    for (int column = 0; column < coverage->width; column++)
      {
        const InkVec at  = ink_grid_place (analysis->relief->grid, column, row);
        float       *own = ink_plane_at (coverage, column, row);

        if (*own > 0 && zones[(gsize) at.y * frame->scene->width + (int) at.x] != INK_ZONE_SUBJECT)
          *own *= ink_mix (params->backdrop * ink_palette_presence (frame, &(InkFillParams) { .margin = 0.07 }, at), 1,
                           params->shade.negative ? 0 : ink_smoothstep (0.24f, 0.42f, *own));
      }
}

static gpointer
place (const InkFrame *frame, gconstpointer data)
{
  const Params        *params    = frame->params;
  const Analysis      *analysis  = data;
  g_autoptr (InkPlane) luminance = ink_shade_luminance (frame, analysis->relief, &params->shade);
  Placement           *placement = g_new (Placement, 1);

  *placement = (Placement) { analysis, ink_shade_coverage (frame, analysis->relief, &params->shade, luminance) };
  if (params->backdrop < 1)
    calm_backdrop (frame, analysis, placement->coverage);
  if (params->marks == MARKS_LINES)
    placement->hatching =
        ink_hatching_place (frame, analysis->relief, &params->hatching, luminance, placement->coverage);
  if (params->wash && analysis->palette)
    placement->wash = ink_watercolor (frame, analysis->palette,
                                      &(InkFillParams) { params->wash_strength, 0.6, 0.6, 0.06 }, (InkRgb) { 1, 1, 1 });
  return placement;
}

static void
free_placement (gpointer data)
{
  Placement *placement = data;

  ink_plane_unref (placement->coverage);
  ink_hatching_free (placement->hatching);
  ink_wash_unref (placement->wash);
  g_free (placement);
}

/* Takes over @marks. */
static void
add_shading (InkDrawing *drawing, const char *label, const Params *params, const InkPalette *palette, InkMarks *marks)
{
  for (guint i = 0; i < marks->strokes->len; i++)
    {
      InkStroke   *stroke = &g_array_index (marks->strokes, InkStroke, i);
      const float *paint =
          palette && params->coloring == COLORING_OBJECTS
              ? ink_plane_under (palette->colors, ink_marks_points (marks, stroke)[stroke->count / 2].at)
              : NULL;

      stroke->color =
          paint ? ink_rgb_scale (ink_palette_deepen (ink_rgb_at (paint)), 1 - 0.8f * paint[3]) : params->ink;
    }
  if (marks->strokes->len)
    ink_drawing_add_marks (drawing, label, marks, (InkMedium) { params->common.pen.grain });
  ink_marks_unref (marks);
}

static void
ink (const InkFrame *frame, gconstpointer data, InkDrawing *drawing)
{

  const Params          *params    = frame->params;
  const Placement       *placement = data;
  const Analysis        *analysis  = placement->analysis;
  const float            line      = params->common.pen.width * frame->unit;
  g_autoptr (InkMargins) margins   = ink_margins_new (analysis->outlines->chains, frame->scene, params->outlines * line,
                                                      params->hatching.halo * frame->unit);

  if (placement->wash)
    ink_drawing_add_wash (drawing, N_ ("Wash"), placement->wash);
  for (int family = 0; placement->hatching && family < INK_MOST_FAMILIES; family++)
    add_shading (drawing, ink_hatching_labels[family], params, analysis->palette,
                 ink_hatching_draw (placement->hatching, family, frame, &params->hatching, margins));
  if (! placement->hatching)
    add_shading (drawing, N_ ("Dots"), params, analysis->palette,
                 ink_dots_draw (frame, analysis->relief->grid, placement->coverage, params->hatching.width * line,
                                params->hatching.swell, margins));
  if (params->outlines)
    ink_outlines_add (drawing, analysis->outlines, frame, &params->lines, params->ink);
}

/* Lines in other directions than those of the UVs must be traced. */
static gboolean
is_stateless (gconstpointer data, const InkSource *source)
{
  const Params *params = data;

  return ink_source_has_charts (source) &&
         (params->marks == MARKS_DOTS || params->hatching.direction <= INK_DIRECTION_V);
}

static const InkParamTable tables[] = { { ink_hatching_params, offsetof (Params, hatching) },
                                        { params_table, 0 },
                                        { ink_shade_params, offsetof (Params, shade) },
                                        { ink_outline_params, offsetof (Params, lines) },
                                        INK_COMMON_TABLES,
                                        { NULL } };

const InkStyle ink_style_hatch = {
  .schema         = { "hatch", sizeof (Params), tables,
                      "line-width=2.8 wobble=0.45 variation=0.2 width-by-distance=0.6 width-by-light=0.4", presets },
  .title          = N_ ("Hatch"),
  .blurb          = N_ ("Shade a render in pen and ink, with lines that follow the form"),
  .roles          = INK_SHAPE_ROLES | INK_ROLE_BIT (INK_ROLE_UV),
  .is_stateless   = is_stateless,
  .analyze        = analyze,
  .free_analysis  = free_analysis,
  .place          = place,
  .free_placement = free_placement,
  .ink            = ink,
};
