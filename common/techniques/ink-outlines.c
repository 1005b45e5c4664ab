/* A chain is weighed as a whole and only then parted by kind, so that no seam shows. */
#include "techniques/ink-outlines.h"

#include "base/ink-random.h"
#include "features/lines/ink-clutter.h"

/* Lengths in units. A kind that holds for less than LEAST_RUN gives way to its neighbor along the chain. */
#define LEAST_RUN 10
#define TAPER 16

/* In pixels, and units beside: the stub that is left of another drawing's line where it ends on an object of this one.
 */
#define STUB 3
#define STUB_UNITS 5

/* From this emphasis on, the graph's weights count in full. */
#define FULL_EMPHASIS 0.5f

/* Hidden lines are this much as wide as creases, and their dashes so much longer than the gaps. */
#define HIDDEN_WIDTH 0.6
#define HIDDEN_DASH 1.5

/* clang-format off */
static const InkChoice hidden_choices[] = {
  { "removed", N_("Removed") }, { "dashed", N_("Dashed") }, { "shown", N_("Shown") }, { NULL },
};
#define KIND(kind, one, on, weight, first_stage, title, meaning) \
  { one "s", INK_BOOLEAN (InkCommonParams, lines.kinds[kind]), .initial = (on), .stage = (first_stage), \
    .section = N_("Kinds of line"), .label = (title), .help = (meaning) }, \
  { one "-width", INK_DOUBLE (InkCommonParams, outlines.kinds[kind].width), .initial = (weight), .legal = { 0, 10 }, \
    .slider = { 0.1, 2.5 }, .stage = INK_STAGE_PEN, .only_if = one "s=true", .section = N_("Kinds of line"), \
    .beside = TRUE, .label = N_("Width"), .help = N_("The width of this kind of line, as a multiple of the pen’s") }, \
  { one "-color", INK_COLOR (InkCommonParams, outlines.kinds[kind].color), .initial = "#000000", .stage = INK_STAGE_PEN, \
    .only_if = one "s=true", .section = N_("Kinds of line"), .beside = TRUE, .label = N_("Color"), \
    .help = N_("The color of this kind of line. Left black, it is that of the ink") }
#define SOFT_KINDS \
  KIND (INK_EDGE_FORM, "form", "true", "0.55", INK_STAGE_ANALYZE, N_("Forms"), \
        N_("Draw the valleys and soft folds of smooth surfaces")), \
  KIND (INK_EDGE_MARKING, "marking", "true", "0.6", INK_STAGE_ANALYZE, N_("Markings"), \
        N_("Draw what is painted on a surface, such as lettering, brows and the borders of materials, and the glints on glass"))

const InkParam ink_soft_line_params[] = { SOFT_KINDS, { NULL } };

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
  SOFT_KINDS,
  KIND (INK_EDGE_SHADOW, "shadow", "false", "0.4", INK_STAGE_ANALYZE, N_("Shadows"),
        N_("Draw the borders of the render’s shadows")),
  { "hidden", INK_CHOICE (InkCommonParams, lines.hidden, hidden_choices), .initial = "removed", .stage = INK_STAGE_ANALYZE,
    .section = N_("Kinds of line"), .label = N_("Hidden lines"),
    .help = N_("What becomes of the lines behind a surface. Only an image that was opened from a mesh has them") },
  { "emphasis", INK_DOUBLE (InkCommonParams, outlines.emphasis), .initial = "0.8", .legal = { 0, 1 }, .stage = INK_STAGE_PEN,
    .section = N_("Kinds of line"), .label = N_("Lighten minor lines"),
    .help = N_("How much lighter the lines of small steps, and those in a thicket of others, are drawn") },
  { "threshold", INK_DOUBLE (InkCommonParams, lines.threshold), .initial = "0.0025", .legal = { 0, 1000 },
    .slider = { 0.0002, 0.05 }, .stage = INK_STAGE_ANALYZE, .section = N_("Edges and objects"), .label = N_("Least step in depth"),
    .help = N_("The least step in depth that is an edge, as a share of its distance") },
  { "crease-angle", INK_DOUBLE (InkCommonParams, lines.crease_angle), .initial = "40", .legal = { 5, 170 },
    .slider = { 10, 120 }, .stage = INK_STAGE_ANALYZE, .only_if = "creases=true", .section = N_("Edges and objects"),
    .label = N_("Crease angle"), .help = N_("The least fold that is a crease, in degrees") },
  { "omit-ids", INK_TEXT (InkCommonParams, lines.omit), .holds = INK_HOLDS_OBJECTS, .initial = "", .stage = INK_STAGE_ANALYZE,
    .per_picture = TRUE, .section = N_("Edges and objects"), .label = N_("Lea_ve out"),
    .help = N_("The objects that get no outline, by their names or IDs: Floor,3,7-9") },
  { "merge-ids", INK_TEXT (InkCommonParams, lines.merge), .holds = INK_HOLDS_OBJECTS, .initial = "", .stage = INK_STAGE_ANALYZE,
    .per_picture = TRUE, .section = N_("Edges and objects"), .label = N_("_Merge"),
    .help = N_("The objects that get one outline around them all, by their names or IDs. A semicolon starts another group: 3,5;7-9") },
  { NULL },
};
/* clang-format on */

typedef struct
{
  const InkChains        *chains;
  const InkPlane         *clutter;
  const InkFrame         *frame;
  const InkOutlineParams *params;
  const InkPen           *pen;
} Work;

/* A chain on its way to strokes. A closed one repeats its first point. */
typedef struct
{
  const InkChain *chain;
  guint           count;
  InkPoint       *points;
  guint8         *kinds; /* Of the step after each point. */
} Line;

static void
settle_kinds (Line *line, guint least)
{
  guint8 settled = 0;

  for (guint from = 0, to = 1; to <= line->count; to++)
    if (to == line->count || line->kinds[to] != line->kinds[from])
      {
        const guint8 own = line->kinds[from];

        if (! settled && (to - from >= least || to == line->count))
          memset (line->kinds, own, from);
        if (to - from >= least)
          settled = own;
        else if (settled)
          memset (line->kinds + from, settled, to - from);
        from = to;
      }
}

static float
emphasis_of (const Work *work, const InkLink *link)
{
  const float step    = link->kind == INK_EDGE_OCCLUSION
                            ? ink_mix (0.62f, 1.08f, ink_smoothstep (1, 20, ink_edge_strength (link->level)))
                            : 1;
  const float clutter = ink_clutter_at (work->clutter, work->frame->unit, link->at);

  return ink_mix (
      1, step * ink_mix (1, link->kind == INK_EDGE_CONTOUR ? 0.45f : 0.25f, ink_smoothstep (0.06f, 0.24f, clutter)),
      work->params->emphasis);
}

static void
weigh (const Work *work, Line *line)
{
  g_autofree float *widths = g_new0 (float, line->count);

  for (guint n = 0; n < line->count; n++)
    widths[n] = work->params->kinds[line->kinds[n]].width *
                ink_mix (1, ink_chain_link (work->chains, line->chain, n)->weight,
                         ink_saturate (work->params->emphasis / FULL_EMPHASIS)) *
                (line->chain->filled ? 1 : emphasis_of (work, ink_chain_link (work->chains, line->chain, n)));
  ink_points_smooth (line->points, widths, line->count, line->chain->closed,
                     (line->chain->filled ? 1 : 5) * work->frame->unit);
  for (guint n = 0; n < line->count; n++)
    {
      const float mask = ink_frame_line_mask (work->frame, line->points[n].at);

      line->points[n].width = widths[n] * mask;
      if (mask < 0.05f || ! work->frame->common->lines.kinds[line->kinds[n]] ||
          work->params->kinds[line->kinds[n]].width == 0)
        line->kinds[n] = INK_EDGE_NONE;
    }
  if (! line->chain->filled)
    ink_pen_weigh (work->pen, line->points, line->count, line->chain->closed);
}

/* Where the line runs straight, every third point is enough. */
static void
add_piece (InkMarks *marks, InkStroke stroke, const InkPoint *points, guint count)
{
  g_autoptr (GArray) kept = ink_points_new ();

  for (guint n = 0; n < count; n++)
    {
      g_array_append_val (kept, points[n]);
      if (n + 3 < count &&
          fabsf (ink_vec_cross (ink_vec_sub (points[n + 1].at, points[n].at),
                                ink_vec_sub (points[n + 3].at, points[n + 2].at))) < 0.04f &&
          ink_vec_distance (points[n].at, points[n + 3].at) > 2.5f)
        n += 2;
    }
  ink_marks_add (marks, stroke, (InkPoint *) kept->data, kept->len);
}

/* The stretch from point @first to @last is drawn in one go. Each piece has its kind for its sort. */
static void
add_stretch (InkMarks *marks, const Work *work, const Line *line, guint first, guint last)
{
  const InkVec   start  = line->points[first].at;
  const gboolean whole  = first == 0 && last + 1 == line->count;
  InkStroke      stroke = { .id    = ink_hash_cell (work->frame->seed, (int) (start.x + line->points[first + 1].at.x),
                                                    (int) (start.y + line->points[first + 1].at.y)),
                            .after = ink_points_length (line->points + first, last + 1 - first) };

  stroke.ends = (whole && line->chain->closed) || line->chain->filled
                    ? INK_NO_ENDS
                    : (first > 0 || line->chain->closed || line->chain->meets[0] ? INK_START_MEETS : 0) |
                          (last + 1 < line->count || line->chain->closed || line->chain->meets[1] ? INK_END_MEETS : 0);
  for (guint from = first, to = first + 1; to <= last; to++)
    if (to == last || line->kinds[to] != line->kinds[from])
      {
        const float length = ink_points_length (line->points + from, to + 1 - from);

        stroke.after  = to == last ? 0 : stroke.after - length;
        stroke.closed = whole && line->chain->closed && from == first && to == last;
        stroke.sort   = line->kinds[from];
        add_piece (marks, stroke, line->points + from, to + 1 - from);
        stroke.before += length;
        from = to;
      }
}

static gboolean
is_stub (const Work *work, const Line *line, guint first, guint last)
{
  return work->frame->cover && last - first < STUB + STUB_UNITS * work->frame->unit &&
         ((first > 0 && ! line->kinds[first - 1]) || ! line->kinds[last]);
}

/* A pen that overshoots is lifted at each corner. */
static void
add_chain (InkMarks *marks, guint index, gconstpointer data)
{
  const Work          *work   = data;
  const InkChains     *chains = work->chains;
  const InkChain      *chain  = ink_chains_get (chains, index);
  const guint          count  = chain->count + chain->closed;
  g_autofree InkPoint *points = g_new0 (InkPoint, count);
  g_autofree guint8   *kinds  = g_new0 (guint8, count);
  Line                 line   = { chain, count, points, kinds };

  for (guint n = 0; n < count; n++)
    {
      points[n] = (InkPoint) { ink_chain_link (chains, chain, n)->at, 1, 1 };
      kinds[n]  = ink_chain_link (chains, chain, n)->kind;
      kinds[n]  = kinds[n] == INK_EDGE_GLINT ? INK_EDGE_MARKING : kinds[n];
    }
  settle_kinds (&line, (guint) (2 + LEAST_RUN * work->frame->unit));
  weigh (work, &line);
  for (guint from = 0, to = 1; to < count; to++)
    if (to + 1 == count || ! kinds[to] != ! kinds[from] ||
        (work->pen->params.overshoot > 0 && ink_chain_link (chains, chain, to)->corner))
      {
        if (kinds[from] && ! is_stub (work, &line, from, to))
          add_stretch (marks, work, &line, from, to);
        from = to;
      }
}

InkMarks *
ink_outlines_draw (const InkFrame *frame, const InkChains *chains, const InkOutlineParams *params, InkPen pen)
{
  const Work work = { chains, ink_features_lines (frame->features, frame->job)->clutter, frame, params, &pen };

  ink_frame_steady (frame, &pen);
  pen.taper_length = TAPER;
  pen.reach        = 1.5f + frame->scene->depth.softness;

  g_autoptr (InkMarks) lines = ink_marks_build (chains->chains->len, add_chain, &work, frame->job);

  pen.nearness = NULL;
  return ink_pen_draw (&pen, lines, frame->job);
}

/* The strokes whose kinds have their bits in @kinds, in their colors. */
static void
add_layer (const InkFrame *frame, InkDrawing *drawing, const char *label, const InkMarks *all, guint kinds)
{
  g_autoptr (InkMarks) marks = ink_marks_new ();

  for (guint i = 0; i < all->strokes->len; i++)
    {
      InkStroke    stroke = *ink_marks_stroke (all, i);
      const InkRgb own    = frame->common->outlines.kinds[stroke.sort].color;

      stroke.color = ink_rgb_max (own) > 0 ? own : frame->common->ink;
      if (kinds & 1u << stroke.sort)
        ink_marks_add (marks, stroke, ink_marks_points (all, &stroke), stroke.count);
    }
  if (marks->strokes->len)
    ink_drawing_add_marks (drawing, label, marks, (InkMedium) { frame->common->pen.grain });
}

static void
add_hidden (const InkFrame *frame, const InkChains *hidden, InkDrawing *drawing)
{
  InkOutlineParams fine = { 0 };
  InkPen           pen  = ink_frame_pen (frame);

  for (int kind = 0; kind < INK_N_EDGE_KINDS; kind++)
    fine.kinds[kind].width = HIDDEN_WIDTH * frame->common->outlines.kinds[INK_EDGE_CREASE].width;
  pen.params.by_distance = pen.params.by_light = 0;
  if (frame->common->lines.hidden == INK_HIDDEN_DASHED)
    pen.params.dash = HIDDEN_DASH * pen.params.dash_gap;

  g_autoptr (InkMarks) all = ink_outlines_draw (frame, hidden, &fine, pen);

  add_layer (frame, drawing, N_ ("Hidden lines"), all, G_MAXUINT);
}

void
ink_outlines_ink (const InkFrame *frame, const InkChains *chains, InkDrawing *drawing)
{
  static const char *const labels[INK_N_EDGE_KINDS] = {
    [INK_EDGE_CONTOUR] = N_ ("Contours"), [INK_EDGE_OCCLUSION] = N_ ("Occlusions"),
    [INK_EDGE_BORDER] = N_ ("Borders"),   [INK_EDGE_INTERSECTION] = N_ ("Intersections"),
    [INK_EDGE_CREASE] = N_ ("Creases"),   [INK_EDGE_SHADOW] = N_ ("Shadows"),
    [INK_EDGE_MARKING] = N_ ("Markings"), [INK_EDGE_FORM] = N_ ("Forms"),
  };
  const guint          own = frame->common->outlines.by_kind ? G_MAXUINT : 1u << INK_EDGE_MARKING | 1u << INK_EDGE_FORM;
  const InkChains     *hidden = ink_features_lines (frame->features, frame->job)->hidden;
  g_autoptr (InkMarks) all    = ink_outlines_draw (frame, chains, &frame->common->outlines, ink_frame_pen (frame));

  if (hidden)
    add_hidden (frame, hidden, drawing);
  for (int kind = INK_EDGE_SHADOW; kind > 0; kind--)
    add_layer (frame, drawing, labels[kind], all, own & 1u << kind);
  add_layer (frame, drawing, N_ ("Outlines"), all, ~own);
}

static void
ink (const InkFrame *frame, G_GNUC_UNUSED gconstpointer placement, InkDrawing *drawing)
{
  ink_outlines_ink (frame, ink_features_lines (frame->features, frame->job)->chains, drawing);
}

const InkTechnique ink_technique_outlines = { .ink = ink, .draws_lines = TRUE };
