/* Inking the outlines. A chain is weighed as a whole and only then parted by kind, so that no seam shows. */
#include "base/ink-error.h"
#include "base/ink-random.h"
#include "lines/ink-clutter.h"
#include "styles/line/ink-outlines.h"

/* Lengths in units. A kind that holds for less than LEAST_RUN gives way to its neighbor along the chain. */
#define LEAST_RUN 10
#define TAPER 16

typedef struct
{
  const InkOutlines      *outlines;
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
  const float clutter = ink_clutter_at (work->outlines->clutter, work->frame->unit, link->at);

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
                emphasis_of (work, ink_chain_link (work->outlines->chains, line->chain, n));
  ink_points_smooth (line->points, widths, line->count, line->chain->closed, 5 * work->frame->unit);
  for (guint n = 0; n < line->count; n++)
    {
      const float mask = ink_scene_mask (work->frame->scene, line->points[n].at);

      line->points[n].width = widths[n] * mask;
      if (mask < 0.05f || ! work->params->kinds[line->kinds[n]].drawn || work->params->kinds[line->kinds[n]].width == 0)
        line->kinds[n] = INK_EDGE_NONE;
    }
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

/* The stretch from point @first to @last is drawn in one go. Until the pen comes, a piece's red holds its kind. */
static void
add_stretch (InkMarks *marks, const Work *work, const Line *line, guint first, guint last)
{
  const InkVec   start  = line->points[first].at;
  const gboolean whole  = first == 0 && last + 1 == line->count;
  InkStroke      stroke = { .id    = ink_hash_cell (work->frame->seed, (int) (start.x + line->points[first + 1].at.x),
                                                    (int) (start.y + line->points[first + 1].at.y)),
                            .after = ink_points_length (line->points + first, last + 1 - first) };

  stroke.ends = whole && line->chain->closed
                    ? INK_NO_ENDS
                    : (first > 0 || line->chain->closed || line->chain->meets[0] ? INK_START_MEETS : 0) |
                          (last + 1 < line->count || line->chain->closed || line->chain->meets[1] ? INK_END_MEETS : 0);
  for (guint from = first, to = first + 1; to <= last; to++)
    if (to == last || line->kinds[to] != line->kinds[from])
      {
        const float length = ink_points_length (line->points + from, to + 1 - from);

        stroke.after   = to == last ? 0 : stroke.after - length;
        stroke.closed  = stroke.ends == INK_NO_ENDS && from == first && to == last;
        stroke.color.r = line->kinds[from];
        add_piece (marks, stroke, line->points + from, to + 1 - from);
        stroke.before += length;
        from = to;
      }
}

/* A pen that overshoots is lifted at each corner. */
static void
add_chain (InkMarks *marks, guint index, gconstpointer data)
{
  const Work          *work   = data;
  const InkChains     *chains = work->outlines->chains;
  const InkChain      *chain  = ink_chains_get (chains, index);
  const guint          count  = chain->count + chain->closed;
  g_autofree InkPoint *points = g_new0 (InkPoint, count);
  g_autofree guint8   *kinds  = g_new0 (guint8, count);
  Line                 line   = { chain, count, points, kinds };

  for (guint n = 0; n < count; n++)
    {
      points[n] = (InkPoint) { ink_chain_link (chains, chain, n)->at, 1, 1 };
      kinds[n]  = ink_chain_link (chains, chain, n)->kind;
    }
  settle_kinds (&line, (guint) (2 + LEAST_RUN * work->frame->unit));
  weigh (work, &line);
  for (guint from = 0, to = 1; to < count; to++)
    if (to + 1 == count || ! kinds[to] != ! kinds[from] ||
        (work->pen->params.overshoot > 0 && ink_chain_link (chains, chain, to)->corner))
      {
        if (kinds[from])
          add_stretch (marks, work, &line, from, to);
        from = to;
      }
}

static InkMarks *
draw_with_kinds (const InkOutlines *outlines, const InkFrame *frame, const InkOutlineParams *params, InkPen pen)
{
  ink_frame_steady (frame, &pen);
  pen.taper_length = TAPER;
  pen.reach        = 1.5f + frame->scene->depth.softness;

  g_autoptr (InkMarks) lines =
      ink_marks_build (outlines->chains->chains->len, add_chain, &(Work) { outlines, frame, params, &pen }, frame->job);

  pen.nearness = NULL;
  return ink_pen_draw (&pen, lines, frame->job);
}

static InkRgb
color_of (const InkOutlineParams *params, const InkStroke *stroke, InkRgb ink)
{
  const InkRgb own = params->kinds[(int) stroke->color.r].color;

  return ink_rgb_max (own) > 0 ? own : ink;
}

static InkMedium
medium_of (const InkFrame *frame)
{
  return (InkMedium) { ink_frame_pen (frame).params.grain };
}

/* The strokes of @kind, or for 0 all, in their colors. */
static void
add_layer (InkDrawing *drawing, const char *label, const InkMarks *all, InkEdgeKind kind,
           const InkOutlineParams *params, InkRgb ink, InkMedium medium)
{
  g_autoptr (InkMarks) marks = ink_marks_new ();

  for (guint i = 0; i < all->strokes->len; i++)
    {
      InkStroke stroke = *ink_marks_stroke (all, i);

      if (kind && (InkEdgeKind) stroke.color.r != kind)
        continue;
      stroke.color = color_of (params, &stroke, ink);
      ink_marks_add (marks, stroke, ink_marks_points (all, &stroke), stroke.count);
    }
  if (marks->strokes->len)
    ink_drawing_add_marks (drawing, label, marks, medium);
}

/* All are as fine as creases. */
static void
add_hidden (InkDrawing *drawing, const InkOutlines *outlines, const InkFrame *frame, const InkOutlineParams *params,
            InkRgb ink)
{
  InkOutlineParams fine = *params;
  InkPen           pen  = ink_frame_pen (frame);

  if (! outlines->hidden)
    return;
  for (int kind = 0; kind < INK_N_EDGE_KINDS; kind++)
    fine.kinds[kind].width = 0.6 * params->kinds[INK_EDGE_CREASE].width;
  fine.emphasis = pen.params.by_distance = pen.params.by_light = 0;
  if (params->hidden == INK_HIDDEN_DASHED)
    pen.params.dash = 1.5 * pen.params.dash_gap;

  g_autoptr (InkMarks) all =
      draw_with_kinds (&(InkOutlines) { .chains = outlines->hidden, .clutter = outlines->clutter }, frame, &fine, pen);

  add_layer (drawing, N_ ("Hidden lines"), all, 0, params, ink, medium_of (frame));
}

void
ink_outlines_add (InkDrawing *drawing, const InkOutlines *outlines, const InkFrame *frame,
                  const InkOutlineParams *params, InkRgb ink)
{
  g_autoptr (InkMarks) all = draw_with_kinds (outlines, frame, params, ink_frame_pen (frame));

  add_hidden (drawing, outlines, frame, params, ink);
  add_layer (drawing, N_ ("Outlines"), all, 0, params, ink, medium_of (frame));
}

void
ink_outlines_add_kinds (InkDrawing *drawing, const InkOutlines *outlines, const InkFrame *frame,
                        const InkOutlineParams *params, InkRgb ink)
{
  static const char *const labels[INK_N_EDGE_KINDS] = {
    [INK_EDGE_CONTOUR] = N_ ("Contours"), [INK_EDGE_OCCLUSION] = N_ ("Occlusions"),
    [INK_EDGE_BORDER] = N_ ("Borders"),   [INK_EDGE_INTERSECTION] = N_ ("Intersections"),
    [INK_EDGE_CREASE] = N_ ("Creases"),   [INK_EDGE_SHADOW] = N_ ("Shadows"),
  };
  g_autoptr (InkMarks) all = draw_with_kinds (outlines, frame, params, ink_frame_pen (frame));

  add_hidden (drawing, outlines, frame, params, ink);
  for (int kind = INK_N_EDGE_KINDS - 1; kind > 0; kind--)
    add_layer (drawing, labels[kind], all, kind, params, ink, medium_of (frame));
}
