/* The method draws a dash along gradient x eye in each voxel that meets three criteria. Those voxels form bands; here
 * the middle of each band is traced, where n.E is 0 or has a valley, and so the dashes join into one line. The valleys
 * are the suggestive contours of DeCarlo and others (2003). */
#include "features/lines/ink-volume-curves.h"

#include "base/ink-gather.h"
#include "drawing/ink-marks.h"
#include "sources/mesh/ink-segments.h"
#include "sources/volume/ink-volume-view.h"

#define CHUNK 4096

/* A line that is heavier than the first at both ends is part of an outline. One that is heavier than the second ends on
 * another. */
#define OUTLINE_WEIGHT 0.75f
#define MEETING_WEIGHT 0.65f

typedef enum
{
  SILHOUETTE,
  FOLD,
  TISSUE, /* The border of the dense one, on a cut. */
  RIM,
} Kind;

/* Of n.E, along the way in which a spot leans. */
typedef struct
{
  float slope, bend;
} Lean;

typedef struct
{
  const InkJob         *job;
  const InkCurveParams *params;
  const InkVolumeView  *view;
  const InkCoat        *coat;
  Lean                 *leans;   /* For each spot; NaN where it is far from a silhouette. */
  float                 dense;   /* The level of the dense tissue, or NaN. */
  float                 grain;   /* The size of the finest detail, in pixels. */
  guint8               *borders; /* For each side of a quad, the cut that ends there. */
  float                 unit;
} Work;

static Lean
lean_of (const Work *work, const InkSpot *spot)
{
  const InkField  *field   = work->coat->shell->probe.field;
  const InkMatrix *to_view = &work->view->eye.to_view;
  const float      facing  = spot->normal[2];

  if (facing < -0.1f || facing > work->params->eye + 0.2f)
    return (Lean) { NAN, NAN };

  const InkVec3 way = ink_matrix_undo (
      to_view, ink_vec3_unit (ink_vec3_step ((InkVec3) { 0, 0, 1 }, ink_vec3_at (spot->normal), -facing)));
  float sides[2];

  for (int k = 0; k < 2; k++)
    sides[k] = -ink_vec3_dot (
        to_view->row[2], ink_vec3_unit (ink_field_gradient (
                             field, ink_vec3_step (ink_vec3_at (spot->at), way, (k ? 1 : -1) * (1.2 + field->blur)))));
  return (Lean) { sides[1] - sides[0], sides[0] + sides[1] - 2 * facing };
}

static gboolean
meets_criteria (const Work *work, const InkSpot *spot)
{
  const InkShell *shell   = work->coat->shell;
  const InkVec3   outward = ink_matrix_undo (&work->view->eye.to_view, ink_vec3_at (spot->normal));

  return spot->gradient > work->params->gradient && fabsf (spot->normal[2]) <= work->params->eye + 1e-3f &&
         ink_probe_edge (&shell->probe,
                         ink_shell_within (shell, ink_vec3_at (spot->at), outward, spot->gradient * shell->gradient)) <
             work->params->edge * shell->edge;
}

static InkSpot
spot_between (const InkSpot *a, const InkSpot *b, float t)
{
  InkSpot spot = { .seen = ink_vec_mix (a->seen, b->seen, t),
                   ink_mix (a->near, b->near, t),
                   .gradient = ink_mix (a->gradient, b->gradient, t) };

  for (int axis = 0; axis < 3; axis++)
    {
      spot.at[axis]     = ink_mix (a->at[axis], b->at[axis], t);
      spot.normal[axis] = ink_mix (a->normal[axis], b->normal[axis], t);
    }
  return spot;
}

/* How heavy the line is there, or 0. A silhouette is looked at from just outside, and is the heavier the farther it
 * stands before what is behind it. */
static float
weight_of (const Work *work, Kind kind, const InkSpot *spot, float bend)
{
  const InkVolumeView *view  = work->view;
  const float          pixel = ink_volume_view_pixel (view), blur = work->coat->shell->probe.field->blur;
  const InkVec         outward = ink_vec_unit ((InkVec) { spot->normal[0], -spot->normal[1] });
  const InkVec         beside = ink_vec_step (spot->seen, outward, kind <= FOLD ? (0.3f + pixel) * view->eye.focal : 0);
  const float          near   = spot->near + 1 + 2 * pixel + (kind <= FOLD) * 1.5f * blur;
  float                shown  = ink_volume_view_through (view, beside, near);

  /* A rim may have its surface on any side. */
  for (int k = 0; kind == RIM && k < 4; k++)
    shown = ink_max (shown, ink_volume_view_through (
                                view, ink_vec_step (beside, ink_vec_way (k), (0.3f + pixel) * view->eye.focal), near));

  if (shown < 0.04f || (kind == FOLD && ! (bend > 0.09f)) || (kind <= FOLD && ! meets_criteria (work, spot)))
    return 0;

  const float gap =
      spot->near - *ink_coat_nears (view, work->coat, ink_vec_step (beside, outward, 0.5f * view->eye.focal));
  const float weight = kind == RIM      ? 0.85f
                       : kind == TISSUE ? 0.55f
                       : kind == FOLD   ? 0.42f
                                      : 0.5f + 0.3f * ink_smoothstep (1, 14, gap) + 0.2f * ink_smoothstep (14, 90, gap);

  return weight * powf (shown, 0.8f) * (work->view->count > 1 && work->coat == view->coats ? 0.8f : 1);
}

static void
add_segment (const Work *work, GArray *segments, Kind kind, const InkSpot ends[2], const guint32 keys[2], float bend)
{
  const InkSpot middle = spot_between (&ends[0], &ends[1], 0.5f);
  const float   weight = weight_of (work, kind, &middle, bend), scale = 1 / work->grain;

  if (weight > 0.1f)
    g_array_append_val (segments,
                        ((InkSegment) { { ink_vec_scale (ends[0].seen, scale), ink_vec_scale (ends[1].seen, scale) },
                                        { 4 * keys[0] + kind, 4 * keys[1] + kind },
                                        0,
                                        (guint8) ink_min (200 * weight, 255) }));
}

/* A side of a quad is known by its lesser end and its axis. */
static guint32
key_of (const InkQuad *quad, int side)
{
  return 3 * quad->corners[(const int[]) { 0, 1, 3, 0 }[side]] + (quad->axis + 1 + side % 2) % 3;
}

/* Where @values, one for each corner, pass 0. */
static void
trace_zero (const Work *work, GArray *segments, const InkQuad *quad, Kind kind, const float values[4])
{
  const int signs = (values[0] < 0) + (values[1] < 0) + (values[2] < 0) + (values[3] < 0);
  InkSpot   ends[2];
  guint32   keys[2];
  float     bend = 0;

  if (signs % 4 == 0 || isnan (values[0] + values[1] + values[2] + values[3]))
    return;
  for (int side = 0, found = 0; side < 4; side++)
    {
      const int from = (const int[]) { 0, 1, 3, 0 }[side], to = (const int[]) { 1, 2, 2, 3 }[side];

      if ((values[from] < 0) == (values[to] < 0))
        continue;
      ends[found] = spot_between (ink_coat_spot (work->coat, quad, from), ink_coat_spot (work->coat, quad, to),
                                  values[from] / (values[from] - values[to]));
      keys[found] = key_of (quad, side);
      bend = (found ? bend : 0) + (work->leans[quad->corners[from]].bend + work->leans[quad->corners[to]].bend) / 4;
      if (found)
        add_segment (work, segments, kind, ends, keys, bend);
      found = ! found;
    }
}

static void
trace_quad (const Work *work, GArray *segments, const InkQuad *quad)
{
  const InkSpot *spots[4];
  float          values[2][4];

  for (int k = 0; k < 4; k++)
    {
      spots[k]     = ink_coat_spot (work->coat, quad, k);
      values[0][k] = quad->cut
                         ? ink_field_value (work->coat->shell->probe.field, ink_vec3_at (spots[k]->at)) - work->dense
                         : spots[k]->normal[2];
      values[1][k] = quad->cut || spots[k]->normal[2] < 0 ? NAN : work->leans[quad->corners[k]].slope;
    }
  trace_zero (work, segments, quad, quad->cut ? TISSUE : SILHOUETTE, values[0]);
  trace_zero (work, segments, quad, FOLD, values[1]);
  for (int k = 0; quad->cut && k < 4; k++)
    if (spots[k]->rim && spots[(k + 1) % 4]->rim && work->borders[key_of (quad, k)] == quad->cut)
      add_segment (work, segments, RIM, (InkSpot[]) { *spots[k], *spots[(k + 1) % 4] },
                   (guint32[]) { quad->corners[k], quad->corners[(k + 1) % 4] }, 0);
}

static void
trace_chunk (GArray *segments, int chunk, gconstpointer data)
{
  const Work   *work  = data;
  const GArray *quads = work->coat->quads;

  for (guint i = chunk * CHUNK; i < MIN ((chunk + 1u) * CHUNK, quads->len); i++)
    trace_quad (work, segments, &g_array_index (quads, InkQuad, i));
}

static GArray *
trace (const Work *work)
{
  const GArray *quads = work->coat->quads;

  for (const InkQuad *quad = (InkQuad *) quads->data; quad < (InkQuad *) quads->data + quads->len; quad++)
    for (int side = 0; quad->cut && side < 4; side++)
      work->borders[key_of (quad, side)] = work->borders[key_of (quad, side)] == quad->cut ? 0 : quad->cut;
  return ink_gather ((int) quads->len / CHUNK + 1, sizeof (InkSegment), trace_chunk, work, work->job);
}

static void
smooth (InkPoint *points, guint count, gboolean closed, float sigma)
{
  g_autofree float *values = g_new0 (float, 3 * count);

  for (guint i = 0; i < count; i++)
    {
      values[i]             = points[i].at.x;
      values[count + i]     = points[i].at.y;
      values[2 * count + i] = points[i].width;
    }
  for (int part = 0; part < 3; part++)
    ink_points_smooth (points, values + part * count, count, closed, part < 2 ? sigma : 4 * sigma);
  for (guint i = 0; i < count; i++)
    points[i] =
        (InkPoint) { closed || (i > 0 && i + 1 < count) ? (InkVec) { values[i], values[count + i] } : points[i].at,
                     values[2 * count + i], 1 };
}

static void
add_line (InkChains *chains, const Work *work, const InkExactPoint *line, guint count)
{
  g_autofree InkPoint *points = g_new0 (InkPoint, count);
  float                weight = 0;

  for (guint i = 0; i < count; i++)
    {
      points[i] = (InkPoint) { ink_vec_scale (line[i].at, work->grain), line[MAX (i, 1)].angle / 200.0f, 1 };
      weight += points[i].width / count;
    }

  /* A short line is kept if it is heavy, since it is then part of an outline. */
  const gboolean is_outline = ink_min (points[0].width, points[count - 1].width) > OUTLINE_WEIGHT;

  if (ink_points_length (points, count) * (is_outline ? 4 : ink_square (weight / 0.55f)) <
      work->params->shortest * work->unit)
    return;

  const gboolean     closed  = count > 3 && ink_vec_distance (line[0].at, line[count - 1].at) == 0;
  g_autoptr (GArray) rounded = ink_points_new ();

  smooth (points, count, closed, 0.5f * work->view->eye.focal);
  ink_points_round (rounded, points, count, 3 * ink_max (work->unit, 1));

  g_autofree InkLink *links = g_new0 (InkLink, rounded->len);

  for (guint i = 0; i < rounded->len; i++)
    links[i] = (InkLink) { g_array_index (rounded, InkPoint, i).at, INK_EDGE_CONTOUR,
                           .weight = g_array_index (rounded, InkPoint, i).width };
  ink_chains_add (chains,
                  (InkChain) { 0,
                               rounded->len - closed,
                               closed,
                               { weight > MEETING_WEIGHT, weight > MEETING_WEIGHT },
                               work->coat - work->view->coats,
                               is_outline },
                  links);
}

static void
add_coat (InkChains *chains, Work work)
{
  const GArray   *spots    = work.coat->spots;
  const InkProbe *probe    = &work.coat->shell->probe,
                 dense     = ink_probe_of (probe->field, work.view->scan, work.view->scan->dense);
  g_autofree Lean   *leans = work.leans = g_new0 (Lean, spots->len + 1);
  g_autofree guint8 *borders = work.borders = g_new0 (guint8, 3 * spots->len + 1);

  work.dense = work.view->count == 1 && dense.low > ink_probe_level (probe) ? ink_probe_level (&dense) : NAN;
  INK_PARALLEL_FOR (work.job, chunk, spots->len / CHUNK + 1)
    for (guint i = chunk * CHUNK; i < MIN ((chunk + 1u) * CHUNK, spots->len); i++)
      leans[i] = lean_of (&work, &g_array_index (spots, InkSpot, i));

  g_autoptr (GArray) segments = trace (&work);
  g_autoptr (GArray) lines    = ink_segments_join (segments, (int) (work.view->eye.width / work.grain) + 1,
                                                   (int) (work.view->eye.height / work.grain) + 1, TRUE);

  for (guint first = 0, end = 1; end <= lines->len; end++)
    if (end == lines->len || g_array_index (lines, InkExactPoint, end).flags & INK_EXACT_STARTS)
      {
        add_line (chains, &work, &g_array_index (lines, InkExactPoint, first), end - first);
        first = end;
      }
}

InkChains *
ink_volume_curves_find (const InkVolumeView *view, const InkCurveParams *params, float unit, const InkJob *job)
{
  InkChains *chains = ink_chains_new ();

  for (int coat = 0; coat < view->count; coat++)
    add_coat (chains, (Work) { job, params, view, &view->coats[coat], .grain = ink_max (0.5f * view->eye.focal, unit),
                               .unit = unit });
  return chains;
}
