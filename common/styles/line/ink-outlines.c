/* Finding the outlines. ink-outline-strokes.c inks them. */
#include "styles/line/ink-outlines.h"

#include "base/ink-error.h"
#include "lines/ink-clutter.h"
#include "lines/ink-exact-chains.h"
#include "lines/ink-regions.h"
#include "settings/ink-id-list.h"
#include "styles/tone/ink-tone.h"

/* The balanced tone below which a place lies in shadow. */
#define SHADOW 0.68f

#define HUE_CHANGE 0.065f

/* clang-format off */
static const InkChoice hidden_choices[] = {
  { "removed", N_("Removed") }, { "dashed", N_("Dashed") }, { "shown", N_("Shown") }, { NULL },
};
#define KIND(kind, one, on, weight, first_stage, title, meaning) \
  { one "s", INK_BOOLEAN (InkOutlineParams, kinds[kind].drawn), .initial = (on), .stage = (first_stage), \
    .section = N_("Kinds of line"), .label = (title), .help = (meaning) }, \
  { one "-width", INK_DOUBLE (InkOutlineParams, kinds[kind].width), .initial = (weight), .legal = { 0, 10 }, \
    .slider = { 0.1, 2.5 }, .stage = INK_STAGE_PEN, .only_if = one "s=true", .section = N_("Kinds of line"), \
    .beside = TRUE, .label = N_("Width"), .help = N_("The width of this kind of line, as a multiple of the pen’s") }, \
  { one "-color", INK_COLOR (InkOutlineParams, kinds[kind].color), .initial = "#000000", .stage = INK_STAGE_PEN, \
    .only_if = one "s=true", .section = N_("Kinds of line"), .beside = TRUE, .label = N_("Color"), \
    .help = N_("The color of this kind of line. Left black, it is that of the ink") }

const InkParam ink_outline_params[] = {
  KIND (INK_EDGE_CONTOUR, "contour", "true", "1.2", INK_STAGE_PEN, N_("Contours"),
        N_("Draw where an object stands against the background")),
  KIND (INK_EDGE_OCCLUSION, "occlusion", "true", "1", INK_STAGE_PEN, N_("Occlusions"),
        N_("Draw where one surface hides another")),
  KIND (INK_EDGE_BORDER, "border", "true", "0.75", INK_STAGE_PEN, N_("Borders"),
        N_("Draw where two objects lie side by side. This needs an ID pass; with 8-bit depth alone, changes of hue stand in")),
  KIND (INK_EDGE_INTERSECTION, "intersection", "true", "0.8", INK_STAGE_PEN, N_("Intersections"),
        N_("Draw where one object passes into another. Without an ID pass, these are creases")),
  KIND (INK_EDGE_CREASE, "crease", "true", "0.58", INK_STAGE_ANALYZE, N_("Creases"),
        N_("Draw the folds in a surface")),
  KIND (INK_EDGE_SHADOW, "shadow", "false", "0.4", INK_STAGE_ANALYZE, N_("Shadows"),
        N_("Draw the borders of the render’s shadows")),
  { "hidden", INK_CHOICE (InkOutlineParams, hidden, hidden_choices), .initial = "removed", .stage = INK_STAGE_ANALYZE,
    .section = N_("Kinds of line"), .label = N_("Hidden lines"),
    .help = N_("What becomes of the lines behind a surface. Only an image that was opened from a mesh has them") },
  { "emphasis", INK_DOUBLE (InkOutlineParams, emphasis), .initial = "0.8", .legal = { 0, 1 }, .stage = INK_STAGE_PEN,
    .section = N_("Kinds of line"), .label = N_("Emphasis"),
    .help = N_("How much lighter the lines of small steps, and those in a thicket of others, are drawn") },
  { "threshold", INK_DOUBLE (InkOutlineParams, threshold), .initial = "0.0025", .legal = { 0, 1000 },
    .slider = { 0.0002, 0.05 }, .stage = INK_STAGE_ANALYZE, .section = N_("Edges and objects"), .label = N_("Threshold"),
    .help = N_("The least step in depth that is an edge, as a share of its distance") },
  { "crease-angle", INK_DOUBLE (InkOutlineParams, crease_angle), .initial = "40", .legal = { 5, 170 },
    .slider = { 10, 120 }, .stage = INK_STAGE_ANALYZE, .only_if = "creases=true", .section = N_("Edges and objects"),
    .label = N_("Crease angle"), .help = N_("The least fold that is a crease, in degrees") },
  { "omit-ids", INK_TEXT (InkOutlineParams, omit), .holds = INK_HOLDS_IDS, .initial = "", .stage = INK_STAGE_ANALYZE,
    .per_picture = TRUE, .section = N_("Edges and objects"), .label = N_("Lea_ve out"),
    .help = N_("The objects that get no outline, by their IDs: 3,5,7-9") },
  { "merge-ids", INK_TEXT (InkOutlineParams, merge), .holds = INK_HOLDS_IDS, .initial = "", .stage = INK_STAGE_ANALYZE,
    .per_picture = TRUE, .section = N_("Edges and objects"), .label = N_("_Merge"),
    .help = N_("The objects that get one outline around them all, by their IDs. A semicolon starts another group: 3,5;7-9") },
  { NULL },
};
/* clang-format on */

typedef struct
{
  const InkScene *scene;
  const InkPlane *ids;
  const GArray   *omit, *merge;
} Choice;

/* A step in depth belongs to the nearer object alone; any other line to both sides. */
static gboolean
is_wanted (const Choice *choice, InkEdgeKind kind, int x, int y, int axis)
{
  const int reach = choice->scene->depth.softness;
  guint     ids[2];
  float     nearness[2];

  for (int side = 0; side < 2; side++)
    {
      const int away = side ? reach + 1 : -reach;

      ids[side]      = (guint) *ink_plane_clamped (choice->ids, x + away * ! axis, y + away * axis);
      nearness[side] = *ink_plane_clamped (choice->scene->depth.nearness, x + away * ! axis, y + away * axis);
    }

  const int group = ink_id_list_group (choice->merge, ids[0]), nearer = nearness[1] > nearness[0];

  if (group && group == ink_id_list_group (choice->merge, ids[1]))
    return FALSE;
  return ! ink_id_list_group (choice->omit, ids[nearer]) ||
         ((kind > INK_EDGE_OCCLUSION || nearness[0] == nearness[1]) &&
          ! ink_id_list_group (choice->omit, ids[! nearer]));
}

static InkEdges *
choose_edges (const InkEdges *all, const Choice *choice, const InkJob *job)
{
  InkEdges *chosen = ink_edges_new (all->width, all->height);

  INK_PARALLEL_FOR (job, y, all->height)
    for (int axis = 0; axis < 2; axis++)
      for (int x = 0; x < all->width; x++)
        {
          const InkCrack crack = all->cracks[axis][(gsize) y * all->width + x];

          if (crack.kind && is_wanted (choice, crack.kind, x, y, axis))
            chosen->cracks[axis][(gsize) y * all->width + x] = crack;
        }
  return chosen;
}

/* Takes the lines of the objects that are left out or merged from a mesh's. */
static void
choose_links (InkChains *chains, const Choice *choice)
{
  for (guint i = 0; choice->ids && i < chains->chains->len; i++)
    for (guint n = 0; n < ink_chains_get (chains, i)->count; n++)
      {
        InkLink     *link    = ink_chain_link (chains, ink_chains_get (chains, i), n);
        const InkVec tangent = ink_chain_tangent (chains, ink_chains_get (chains, i), n);
        const int    axis    = fabsf (tangent.x) > fabsf (tangent.y);

        if (! is_wanted (choice, link->kind, ink_floor (link->at.x - 0.5f * ! axis),
                         ink_floor (link->at.y - 0.5f * axis), axis))
          link->kind = INK_LINK_UNDRAWN;
      }
}

static InkEdges *
find_shadows (const InkFrame *frame, const InkEdges *edges)
{
  g_autoptr (InkGrid)    grid      = ink_grid_new (edges, frame->unit, frame->job);
  g_autoptr (InkObjects) objects   = ink_objects_find (frame->scene, grid, frame->job);
  g_autoptr (InkPlane)   luminance = ink_tone_luminance (frame->scene, grid, 1.6f * frame->unit, frame->job);
  g_autoptr (InkPlane)   tone = ink_tone_balance (frame->scene, luminance, grid, objects, 0, frame->unit, frame->job);
  g_autofree guint8     *dark = g_new0 (guint8, (gsize) edges->width * edges->height);
  InkEdges              *shadows = ink_edges_new (edges->width, edges->height);

  INK_PARALLEL_FOR (frame->job, y, edges->height)
    for (int x = 0; x < edges->width; x++)
      {
        float light;

        ink_grid_sample (grid, tone, ink_vec_add ((InkVec) { x + 0.5f, y + 0.5f }, ink_edges_way_out (edges, x, y)),
                         &light);
        dark[(gsize) y * edges->width + x] = light < SHADOW;
      }
  for (int axis = 0; axis < 2; axis++)
    INK_PARALLEL_FOR (frame->job, y, edges->height - axis)
      for (gsize i = (gsize) y * edges->width; i + ! axis < (gsize) (y + 1) * edges->width; i++)
        if (dark[i] != dark[i + ink_edges_stride (edges, axis)] && ! edges->cracks[axis][i].kind)
          shadows->cracks[axis][i] = (InkCrack) { INK_EDGE_SHADOW, INK_EDGE_STRONG };
  return shadows;
}

static InkChains *
trace (const InkFrame *frame, const InkEdges *edges, const Choice *choice, float smoothing)
{
  g_autoptr (InkEdges) chosen = choice->ids ? choose_edges (edges, choice, frame->job) : NULL;

  return ink_chains_trace (chosen ? chosen : edges, frame->scene, smoothing, frame->job);
}

/* A mesh does not know where its parts pass through each other or are cut open, so the passes add that. */
static void
take_exact (InkOutlines *outlines, const InkFrame *frame, const InkOutlineParams *params, const Choice *choice,
            float smoothing)
{
  const float crease = params->kinds[INK_EDGE_CREASE].drawn ? params->crease_angle : 360;

  outlines->chains = ink_exact_chains (frame->scene, crease, FALSE);
  outlines->hidden = params->hidden ? ink_exact_chains (frame->scene, crease, TRUE) : NULL;

  g_autoptr (InkEdges)  others = ink_exact_remainder (outlines->edges, outlines->chains);
  g_autoptr (InkChains) traced = trace (frame, others, choice, smoothing);

  choose_links (outlines->chains, choice);
  ink_exact_complete (outlines->chains, traced, frame->scene);
}

/* Short ones are only noise about the threshold. */
static void
add_shadows (InkOutlines *outlines, const InkFrame *frame, const Choice *choice, float smoothing)
{
  g_autoptr (InkEdges)  edges  = find_shadows (frame, outlines->edges);
  g_autoptr (InkChains) chains = trace (frame, edges, choice, smoothing);

  for (guint i = 0; i < chains->chains->len; i++)
    {
      const InkChain *chain = ink_chains_get (chains, i);

      if (chain->count >= (chain->closed ? 70 : 26) * frame->unit)
        ink_chains_add (outlines->chains, *chain, ink_chain_link (chains, chain, 0));
    }
}

/* Eight bits of depth show neither where things touch nor their small parts. If no other pass does, a clear change of
 * hue stands for a border. Soft depth was estimated from a photograph, whose hues change everywhere. */
static gboolean
needs_hues (const InkScene *scene)
{
  return scene->depth.coarse && ! scene->depth.softness && ! scene->has_ids && ! scene->has_normals;
}

/* Cracks of one kind become another. Those within the background, which lies beyond the depth's range, are dropped. */
static void
turn_into (InkEdges *edges, const InkScene *scene, InkEdgeKind from, InkEdgeKind to)
{
  const float *nearness = scene->depth.nearness->data;

  for (int axis = 0; axis < 2; axis++)
    for (gsize i = 0, stride = ink_edges_stride (edges, axis); i + stride < (gsize) edges->width * edges->height; i++)
      if (edges->cracks[axis][i].kind == from)
        edges->cracks[axis][i].kind = nearness[i] + nearness[i + stride] > 0 ? to : INK_EDGE_NONE;
}

InkOutlines *
ink_outlines_find (const InkFrame *frame, const InkOutlineParams *params, GError **error)
{
  InkScene          *scene = frame->scene;
  g_autoptr (GArray) omit  = ink_id_list_parse ("omit-ids", params->omit, error);
  g_autoptr (GArray) merge = omit ? ink_id_list_parse ("merge-ids", params->merge, error) : NULL;

  if (! merge)
    return NULL;

  const float  lines     = MIN (scene->width, scene->height);
  const float  smoothing = ink_clamp (1.6f + lines / 540, 2, 8);
  const Choice choice = { scene, omit->len || merge->len ? ink_regions_or_ids (scene, frame->job) : NULL, omit, merge };
  const InkEdgeOptions options  = { .jump = ink_max (params->threshold, 1e-5f),
                                    .crease =
                                       params->kinds[INK_EDGE_CREASE].drawn ? params->crease_angle * INK_DEGREE : 0,
                                    .color = needs_hues (scene) ? HUE_CHANGE : 0,
                                    .reach = (int) ink_clamp (lines / 1000, 1, 4) };
  InkOutlines         *outlines = g_new0 (InkOutlines, 1);

  outlines->edges = ink_edges_find (scene, &options, frame->job);
  if (options.color > 0)
    turn_into (outlines->edges, scene, INK_EDGE_COLOR, INK_EDGE_BORDER);
  if (scene->exact)
    take_exact (outlines, frame, params, &choice, smoothing);
  else
    outlines->chains = trace (frame, outlines->edges, &choice, smoothing);
  /* They may be painted on one surface, so they part neither its tone nor its hatching. */
  if (options.color > 0)
    turn_into (outlines->edges, scene, INK_EDGE_BORDER, INK_EDGE_NONE);
  outlines->clutter = ink_clutter_measure (outlines->chains, scene, frame->unit, frame->job);
  if (params->kinds[INK_EDGE_SHADOW].drawn && scene->color)
    add_shadows (outlines, frame, &choice, 1.5f * smoothing);
  return outlines;
}

void
ink_outlines_free (InkOutlines *outlines)
{
  if (! outlines)
    return;
  ink_edges_free (outlines->edges);
  ink_chains_free (outlines->chains);
  ink_chains_free (outlines->hidden);
  ink_plane_unref (outlines->clutter);
  g_free (outlines);
}
