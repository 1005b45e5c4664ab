#include "techniques/gooch/ink-ridges.h"

#include "techniques/ink-outlines.h"

/* In units. */
#define LEAST_RIDGE 14
#define TAPER 24

/* A highlight is so much wider than a crease, and beside one lies this share of its width away. */
#define WIDENING 1.4
#define ASIDE 0.8

typedef struct
{
  gboolean convex;
  float    lit[2]; /* On the left and on the right. */
} Fold;

static Fold
fold_at (const InkRelief *relief, InkVec at, InkVec right, InkVec3 light)
{
  float normals[2][4];

  for (int side = 0; side < 2; side++)
    ink_grid_sample (relief->grid, relief->normals,
                     ink_vec_step (at, right, (side ? 1 : -1) * (1.2f + 1.3f * relief->unit)), normals[side]);
  return (Fold) { (normals[1][0] - normals[0][0]) * right.x > (normals[1][1] - normals[0][1]) * right.y,
                  { ink_vec3_dot (ink_vec3_at (normals[0]), light), ink_vec3_dot (ink_vec3_at (normals[1]), light) } };
}

/* A stretch between corners is judged as a whole, or its line would flicker. */
static void
add_stretch (InkMarks *lines, InkChains *chains, const InkChain *chain, int from, int to, const InkRelief *relief,
             InkVec3 light, float beside)
{
  g_autoptr (GArray) points = ink_points_new ();
  float              convex = 0, rightward = 0;

  for (int n = from; n <= to; n++)
    {
      const InkVec at   = ink_chain_link (chains, chain, n)->at;
      const Fold   fold = fold_at (relief, at, ink_vec_right (ink_chain_tangent (chains, chain, n)), light);

      convex += fold.convex;
      rightward += fold.lit[1] - fold.lit[0];
      g_array_append_val (
          points,
          ((InkPoint) { at, beside > 0 ? ink_smoothstep (0.15f, 0.6f, ink_max (fold.lit[0], fold.lit[1])) : 1, 1 }));
    }
  if (convex < 0.6f * points->len || (beside > 0 && points->len < LEAST_RIDGE * relief->unit))
    return;

  InkPoint         *line   = (InkPoint *) points->data;
  g_autofree float *widths = g_new0 (float, points->len);

  for (guint i = 0; i < points->len; i++)
    widths[i] = line[i].width;
  ink_points_smooth (line, widths, points->len, FALSE, 8 * relief->unit);
  for (int n = from; n <= to; n++)
    {
      line[n - from].width = widths[n - from];
      line[n - from].at    = ink_vec_step (line[n - from].at,
                                           ink_vec_right (ink_chain_tangent (chains, chain, CLAMP (n, from + 1, to - 1))),
                                           copysignf (beside, rightward));
      if (beside == 0 && n < to)
        ink_chain_link (chains, chain, n)->kind = INK_EDGE_UNDRAWN;
    }
  ink_marks_add (lines, (InkStroke) { .id = chain->first + from }, line, points->len);
}

/* Center lines for the pen. With @beside above 0 they run that many pixels to the lit side of each ridge that catches
 * the light. Else they lie on every ridge, whose links in @chains then become INK_EDGE_UNDRAWN. */
static InkMarks *
find_ridges (InkChains *chains, const InkRelief *relief, InkVec3 light, float beside)
{
  InkMarks *lines = ink_marks_new ();

  for (guint i = 0; i < chains->chains->len; i++)
    {
      const InkChain *chain = ink_chains_get (chains, i);
      const int       last  = chain->count - ! chain->closed;

      for (int from = 0, to = 1; to <= last; to++)
        {
          const InkLink    *link = ink_chain_link (chains, chain, to);
          const InkEdgeKind kind = ink_chain_link (chains, chain, from)->kind;

          if (to < last && link->kind == kind && ! link->corner)
            continue;
          if (kind == INK_EDGE_CREASE)
            add_stretch (lines, chains, chain, from, to, relief, light, beside);
          from = to;
        }
    }
  return lines;
}

static void
add_ridges (InkDrawing *drawing, const InkFrame *frame, InkChains *chains)
{
  const InkGoochParams *params = frame->params;
  InkPen                pen    = ink_frame_pen (frame);

  pen.params.width *= frame->common->outlines.kinds[INK_EDGE_CREASE].width * WIDENING;
  pen.params.taper = params->ridges == INK_RIDGES_BOTH ? 1 : pen.params.taper;
  pen.taper_length = TAPER;
  pen.nearness     = NULL;

  g_autoptr (InkMarks) lines =
      find_ridges (chains, ink_features_relief (frame->features, frame->job),
                   ink_light_direction (frame->common->light_angle, params->light_height),
                   params->ridges == INK_RIDGES_BOTH ? ASIDE * pen.params.width * frame->unit : 0);

  ink_marks_paint (lines, params->highlight);
  for (guint i = 0; i < lines->points->len; i++)
    g_array_index (lines->points, InkPoint, i).width *=
        ink_frame_line_mask (frame, g_array_index (lines->points, InkPoint, i).at);

  g_autoptr (InkMarks) marks = ink_pen_draw (&pen, lines, frame->job);

  if (marks->strokes->len)
    ink_drawing_add_marks (drawing, N_ ("Highlights"), marks, (InkMedium) { 0 });
}

static void
ink (const InkFrame *frame, G_GNUC_UNUSED gconstpointer placement, InkDrawing *drawing)
{
  const InkGoochParams *params = frame->params;
  g_autoptr (InkChains) chains = ink_chains_copy (ink_features_lines (frame->features, frame->job)->chains);

  if (params->kind < INK_SHADING_NONE && params->ridges != INK_RIDGES_INK)
    add_ridges (drawing, frame, chains);
  ink_outlines_ink (frame, chains, drawing);
}

const InkTechnique ink_technique_ridged_outlines = { .ink = ink, .draws_lines = TRUE };
