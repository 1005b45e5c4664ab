#include "styles/technical/ink-technical.h"

#include "base/ink-error.h"
#include "lines/ink-occlusion.h"
#include "styles/line/ink-outlines.h"
#include "styles/paint/ink-palette.h"
#include "styles/technical/ink-gooch.h"
#include "styles/technical/ink-parts.h"
#include "styles/technical/ink-ridges.h"

enum
{
  SURFACE_AUTO,
  SURFACE_COLOR,
  SURFACE_MATERIAL
};

enum
{
  RIDGES_INK,
  RIDGES_BOTH,
  RIDGES_WHITE
};

typedef struct
{
  InkCommonParams  common;
  InkOutlineParams lines;
  InkGoochParams   gooch;
  gboolean         outlines, part_colors;
  int              surface, ridges;
  char            *own_colors;
  InkRgb           ink;
} Params;

/* clang-format off */
static const InkChoice shading_choices[] = {
  { "cool-warm", N_("Cool to warm") }, { "standard", N_("Standard") }, { "metal", N_("Metal") }, { "none", N_("None") },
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
  { "outlines", INK_BOOLEAN (Params, outlines), .initial = "true", .stage = INK_STAGE_PEN,
    .label = N_("Outl_ines"), .help = N_("Draw the outlines as well as the shading") },
  { "part-colors", INK_BOOLEAN (Params, part_colors), .initial = "false", .stage = INK_STAGE_ANALYZE,
    .label = N_("Color-co_de the parts"), .help = N_("Give each part a color that its neighbors do not have, from a set that suits color-blind readers") },
  { "light-height", INK_DOUBLE (Params, gooch.light_height), .initial = "30", .legal = { -90, 90 }, .slider = { 0, 90 },
    .stage = INK_STAGE_PLACE,
    .label = N_("Light height"), .help = N_("How far the light stands before the page, in degrees: 0 is beside the scene, and 90 at the eye") },
  { "cool", INK_COLOR (Params, gooch.cool), .initial = "#050d42", HUES,
    .label = N_("Cool"), .help = N_("The color that is added on the side away from the light") },
  { "alpha", INK_DOUBLE (Params, gooch.alpha), .initial = "0.45", .legal = { 0, 1 }, HUES,
    .label = N_("Own color in shade"), .help = N_("The share of the surface’s color on the cool side") },
  { "warm", INK_COLOR (Params, gooch.warm), .initial = "#2b2603", HUES,
    .label = N_("Warm"), .help = N_("The color that is added on the side toward the light") },
  { "beta", INK_DOUBLE (Params, gooch.beta), .initial = "0.92", .legal = { 0, 1 }, HUES,
    .label = N_("Own color in light"), .help = N_("The share of the surface’s color on the warm side") },
  { "contrast", INK_DOUBLE (Params, gooch.contrast), .initial = "1", .legal = { 0, 1 }, HUES,
    .label = N_("Contrast"), .help = N_("Steepens the change from cool to warm. At 0 it is Gooch’s straight ramp") },
  { "highlight", INK_COLOR (Params, gooch.highlight), .initial = "#ffffff", SHADED,
    .label = N_("Highlight"), .help = N_("The color of highlights") },
  { "gloss", INK_DOUBLE (Params, gooch.gloss), .initial = "0.9", .legal = { 0, 1 }, SHADED,
    .label = N_("Gloss"), .help = N_("How strong the highlights on curved surfaces are") },
  { "occlusion", INK_DOUBLE (Params, gooch.occlusion), .initial = "0.3", .legal = { 0, 1 }, SHADED,
    .label = N_("Depth of hollows"), .help = N_("How much darker hollows are, by ambient occlusion") },
  { "surface", INK_CHOICE (Params, surface, surface_choices), .initial = "auto", .stage = INK_STAGE_ANALYZE,
    .section = N_("Color"), .label = N_("Surface"), .help = N_("Where a surface’s own color comes from. A mesh’s materials are its albedo") },
  { "material", INK_COLOR (Params, gooch.material), .initial = "#c4c6ca", .stage = INK_STAGE_PLACE, .section = N_("Color"),
    .label = N_("Material"), .help = N_("The color of surfaces that take none from a pass") },
  { "own-colors", INK_TEXT (Params, own_colors), .holds = INK_HOLDS_IDS, .initial = "", .stage = INK_STAGE_ANALYZE,
    .per_picture = TRUE, .section = N_("Color"),
    .label = N_("Paint parts"), .help = N_("Colors for single parts, by their IDs: “gold: 3,5; #204080: 7”. Without a color they are red") },
  { "ink", INK_COLOR (Params, ink), .initial = "#000000", .stage = INK_STAGE_PEN, .section = N_("Color"),
    .label = N_("Ink"), .help = N_("The color of the outlines") },
  { "ridges", INK_CHOICE (Params, ridges, ridge_choices), .initial = "both", .stage = INK_STAGE_PEN,
    .only_if = "shading=cool-warm|standard|metal", .section = N_("Kinds of line"),
    .label = N_("Ridges"), .help = N_("How convex creases are drawn on a shaded surface") },
  { NULL },
};

static const InkPreset presets[] = {
  { "default", N_("Default"), "" },
  { "color-coded", N_("Color-coded"), "part-colors=true" },
  { "metal", N_("Metal"), "shading=metal surface=material material=#c9ccd0 cool=#0a1230 warm=#1c1808 gloss=0.4 occlusion=0.4" },
  { "white-creases", N_("White creases"), "ridges=white beta=0.8 warm=#211d03 crease-width=0.6" },
  { "outlines", N_("Outlines"), "shading=none" },
  { "hue", N_("Hue"), "outlines=false surface=material cool=#000a66 warm=#594d00 alpha=0.3 beta=0.72" },
  { "hue-outlines", N_("Hue, outlines"), "ridges=ink surface=material cool=#000a66 warm=#594d00 alpha=0.3 beta=0.72" },
  { "standard", N_("Standard"), "shading=standard outlines=false occlusion=0" },
  { "standard-outlines", N_("Std., outlines"), "shading=standard ridges=ink occlusion=0" },
  { "gooch", N_("Gooch 1998"), "cool=#00008c warm=#4d4d00 alpha=0.25 beta=0.5 contrast=0 occlusion=0 ridges=ink" },
  { NULL },
};
/* clang-format on */

typedef struct
{
  InkOutlines *outlines;
  InkRelief   *relief;
  InkPalette  *palette;
  InkSurfaces  surfaces;
} Analysis;

typedef struct
{
  const Analysis *analysis;
  InkShading     *shading; /* May be NULL. */
} Placement;

static void
free_analysis (gpointer data)
{
  Analysis *analysis = data;

  ink_plane_unref (analysis->surfaces.parts);
  ink_plane_unref (analysis->surfaces.bends);
  ink_plane_unref (analysis->surfaces.open);
  ink_palette_free (analysis->palette);
  ink_relief_free (analysis->relief);
  ink_outlines_free (analysis->outlines);
  g_free (analysis);
}

static InkPlane *
find_occlusion (const InkFrame *frame, const InkRelief *relief)
{
  const InkScene *scene = frame->scene;

  if (! scene->occlusion)
    return scene->has_depth ? ink_occlusion_find (relief, &scene->depth, frame->job) : NULL;

  InkPlane *open = ink_grid_plane (relief->grid, 1);

  INK_PARALLEL_FOR (frame->job, row, open->height)
    for (int column = 0; column < open->width; column++)
      *ink_plane_at (open, column, row) =
          ink_saturate (*ink_plane_under (scene->occlusion, ink_grid_clean_place (relief->grid, column, row)));
  ink_grid_blur (relief->grid, open, 6 * frame->unit, frame->job);
  return open;
}

static gpointer
analyze (const InkFrame *frame, GError **error)
{
  const Params *params   = frame->params;
  InkScene     *scene    = frame->scene;
  InkOutlines  *outlines = ink_outlines_find (frame, &params->lines, error);

  if (! outlines)
    return NULL;

  Analysis  *analysis = g_new (Analysis, 1);
  InkRelief *relief   = ink_relief_new (scene, outlines->edges, frame->unit, frame->job);

  *analysis =
      (Analysis) { outlines,
                   relief,
                   NULL,
                   { relief, .bends = ink_gooch_bends (relief, frame->job), .open = find_occlusion (frame, relief) } };
  if (params->surface == SURFACE_AUTO && scene->albedo)
    analysis->surfaces.colors = scene->albedo;
  else if (params->surface != SURFACE_MATERIAL && scene->color && ! params->part_colors)
    {
      analysis->palette         = ink_palette_new (scene, outlines->edges, frame->unit, frame->job);
      analysis->surfaces.colors = analysis->palette->colors;
    }
  if (! params->part_colors && ! *params->own_colors)
    return analysis;
  analysis->surfaces.parts =
      ink_parts_color (scene, relief, params->part_colors, params->own_colors, frame->job, error);
  if (! analysis->surfaces.parts)
    g_clear_pointer (&analysis, free_analysis);
  return analysis;
}

static GArray *
seams_of (const InkChains *chains)
{
  GArray *seams = g_array_sized_new (FALSE, FALSE, sizeof (InkSeam), chains->links->len);

  for (guint i = 0; i < chains->chains->len; i++)
    for (guint n = 0; n < ink_chains_get (chains, i)->count; n++)
      {
        const InkLink *link = ink_chain_link (chains, ink_chains_get (chains, i), n);

        if (link->kind != INK_EDGE_SHADOW)
          g_array_append_val (
              seams,
              ((InkSeam) { link->at, ink_vec_right (ink_chain_tangent (chains, ink_chains_get (chains, i), n)) }));
      }
  return seams;
}

static gpointer
place (const InkFrame *frame, gconstpointer data)
{
  const Params   *params    = frame->params;
  const Analysis *analysis  = data;
  Placement      *placement = g_new (Placement, 1);

  *placement = (Placement) { analysis };
  if (params->gooch.kind == INK_SHADING_NONE)
    return placement;

  g_autoptr (InkPlane) colors = ink_gooch_shade (frame, &analysis->surfaces, &params->gooch);
  g_autoptr (GArray)   seams  = seams_of (analysis->outlines->chains);

  placement->shading = ink_shading_new (colors, seams);
  return placement;
}

static void
free_placement (gpointer data)
{
  ink_shading_unref (((Placement *) data)->shading);
  g_free (data);
}

static void
add_ridges (InkDrawing *drawing, const InkFrame *frame, const InkRelief *relief, InkChains *chains)
{
  const Params *params = frame->params;
  InkPen        pen    = ink_frame_pen (frame);

  pen.params.width *= params->lines.kinds[INK_EDGE_CREASE].width * 1.4;
  pen.params.taper = params->ridges == RIDGES_BOTH ? 1 : pen.params.taper;
  pen.taper_length = 24;
  pen.nearness     = NULL;

  g_autoptr (InkMarks) lines =
      ink_ridges_find (chains, relief, ink_light_direction (params->common.light_angle, params->gooch.light_height),
                       params->ridges == RIDGES_BOTH ? 0.8 * pen.params.width * frame->unit : 0);

  ink_marks_paint (lines, params->gooch.highlight);
  for (guint i = 0; i < lines->points->len; i++)
    g_array_index (lines->points, InkPoint, i).width *=
        ink_scene_mask (frame->scene, g_array_index (lines->points, InkPoint, i).at);

  g_autoptr (InkMarks) marks = ink_pen_draw (&pen, lines, frame->job);

  if (marks->strokes->len)
    ink_drawing_add_marks (drawing, N_ ("Highlights"), marks, (InkMedium) { 0 });
}

static void
ink (const InkFrame *frame, gconstpointer data, InkDrawing *drawing)
{
  const Params         *params    = frame->params;
  const Placement      *placement = data;
  InkOutlines           outlines  = *placement->analysis->outlines;
  g_autoptr (InkChains) chains = outlines.chains = ink_chains_copy (outlines.chains);

  if (placement->shading)
    ink_drawing_add_shading (drawing, N_ ("Shading"), placement->shading);
  if (! params->outlines)
    return;
  if (placement->shading && params->ridges != RIDGES_INK)
    add_ridges (drawing, frame, placement->analysis->relief, chains);
  ink_outlines_add (drawing, &outlines, frame, &params->lines, params->ink);
}

static const InkParamTable tables[] = {
  { params_table, 0 }, { ink_outline_params, offsetof (Params, lines) }, INK_COMMON_TABLES, { NULL }
};

const InkStyle ink_style_technical = {
  .schema         = { "technical", sizeof (Params), tables,
                      "line-width=2.3 contour-width=1.5 crease-width=0.52 wobble=0 taper=0 variation=0 emphasis=0.6 "
                              "light-angle=65",
                      presets },
  .title          = N_ ("Technical"),
  .blurb          = N_ ("Draw a render or a mesh as a technical illustration, shaded from cool to warm"),
  .roles          = INK_SHAPE_ROLES | INK_ROLE_BIT (INK_ROLE_ALBEDO) | INK_ROLE_BIT (INK_ROLE_OCCLUSION),
  .analyze        = analyze,
  .free_analysis  = free_analysis,
  .place          = place,
  .free_placement = free_placement,
  .ink            = ink,
};
