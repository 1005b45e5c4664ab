#include "features/ink-isolines.h"

#include "base/ink-random.h"
#include "features/ink-nesting.h"

/* An edge leads from a cell to the next: 2 * cell + 0 to the right, or 1 downward. */
typedef struct
{
  const InkFlow   *flow;
  const InkCharts *charts;
  InkVec           mix;
  float (*visited)[2]; /* For each edge, the lines that have crossed it. */
  GArray *points, *notes;

  /* Of the line being traced. */
  float value, pitch;
} Tracer;

static InkVec
slope_of (const InkChart *chart, InkVec mix)
{
  return ink_vec_step (ink_vec_scale (chart->slopes[0], mix.x), chart->slopes[1], mix.y);
}

static const InkChart *
end_of (const Tracer *tracer, int edge, int end)
{
  return &tracer->charts->cells[edge / 2 + end * (edge % 2 ? tracer->charts->width : 1)];
}

/* Whether the coordinate runs along the edge as its slopes say: so there is no seam or outline. */
static gboolean
is_sound (const Tracer *tracer, int edge)
{
  const InkCharts *charts = tracer->charts;

  if (edge < 0 ||
      (edge % 2 ? edge / 2 / charts->width + 1 >= charts->height : edge / 2 % charts->width + 1 >= charts->width) ||
      edge / 2 >= charts->width * charts->height)
    return FALSE;

  const InkChart *from = end_of (tracer, edge, 0), *to = end_of (tracer, edge, 1);
  const InkVec    one = slope_of (from, tracer->mix), other = slope_of (to, tracer->mix);
  const float     expected = (edge % 2 ? one.y + other.y : one.x + other.x) * charts->step / 2;

  return from->object == to->object &&
         fabsf (ink_vec_dot (ink_vec_sub (to->value, from->value), tracer->mix) - expected) <
             0.6f * charts->step * ink_min (ink_vec_length (one), ink_vec_length (other));
}

static gboolean
is_crossed (const Tracer *tracer, int edge)
{
  return is_sound (tracer, edge) &&
         (ink_vec_dot (end_of (tracer, edge, 0)->value, tracer->mix) < tracer->value) !=
             (ink_vec_dot (end_of (tracer, edge, 1)->value, tracer->mix) < tracer->value) &&
         tracer->visited[edge][0] != tracer->value && tracer->visited[edge][1] != tracer->value;
}

/* Adds the line's point on the edge, and returns whether the line goes on. */
static gboolean
cross (Tracer *tracer, int edge)
{
  const InkChart *from = end_of (tracer, edge, 0), *to = end_of (tracer, edge, 1);
  const InkVec    along = ink_vec_right (tracer->mix),
               value    = { ink_vec_dot (from->value, tracer->mix), ink_vec_dot (to->value, tracer->mix) };
  const float    share  = (tracer->value - value.x) / (value.y - value.x);
  const InkPoint point  = { ink_vec_step (ink_charts_place (tracer->charts, edge / 2),
                                          (InkVec) { ! (edge % 2), edge % 2 }, share * tracer->charts->step),
                            1, 1 };
  const float    pace =
      ink_max (ink_vec_length (slope_of (from, along)), 1e-3f * ink_vec_length (slope_of (from, tracer->mix)));
  InkFlowNote note = {
    .gap =
        tracer->pitch / ink_vec_length (ink_vec_mix (slope_of (from, tracer->mix), slope_of (to, tracer->mix), share)),
    .along  = ink_vec_dot (from->side == to->side ? ink_vec_mix (from->value, to->value, share) : from->value, along),
    .octave = -log2f (pace),
    .fade   = 1,
  };

  tracer->visited[edge][! isnan (tracer->visited[edge][0])] = tracer->value;
  ink_grid_sample (tracer->flow->relief->grid, tracer->flow->need, point.at, &note.need);
  g_array_append_val (tracer->points, point);
  g_array_append_val (tracer->notes, note);
  return note.need > tracer->flow->least && note.gap > 0.8f * INK_LEAST_PITCH * tracer->flow->spacing;
}

/* Leaves @edge through the square that lies before it, or after it. */
static void
walk (Tracer *tracer, int edge, gboolean after)
{
  const int width = tracer->charts->width;

  for (guint steps = 0; steps < 100000; steps++)
    {
      const int square  = edge / 2 - (after ? 0 : edge % 2 ? 1 : width);
      const int sides[] = { 2 * square, 2 * square + 1, 2 * (square + width), 2 * (square + 1) + 1 };
      int       side    = ! after && edge % 2 && edge / 2 % width == 0 ? 4 : 0;

      while (side < 4 &&
             (sides[side] == edge || square < 0 || square % width + 1 == width || ! is_crossed (tracer, sides[side])))
        side++;
      if (side == 4 || ! cross (tracer, sides[side]))
        return;
      edge  = sides[side];
      after = side >= 2;
    }
}

static void
reverse (Tracer *tracer)
{
  InkPoint    *points = (InkPoint *) tracer->points->data;
  InkFlowNote *notes  = (InkFlowNote *) tracer->notes->data;

  for (guint i = 0, k = tracer->points->len - 1; i < k; i++, k--)
    {
      const InkPoint    point = points[i];
      const InkFlowNote note  = notes[i];

      points[i] = points[k];
      notes[i]  = notes[k];
      points[k] = point;
      notes[k]  = note;
    }
}

/* Slopes are noisy, and the ends run on over the cell of a seam. */
static void
tidy (Tracer *tracer)
{
  const guint       count  = tracer->points->len;
  InkPoint         *points = (InkPoint *) tracer->points->data;
  InkFlowNote      *notes  = (InkFlowNote *) tracer->notes->data;
  g_autofree float *values = g_new0 (float, 2 * count);

  for (guint n = 0; n < count; n++)
    {
      values[n]         = log2f (notes[n].gap);
      values[count + n] = notes[n].octave;
    }
  ink_points_smooth (points, values, count, FALSE, tracer->flow->spacing);
  ink_points_smooth (points, values + count, count, FALSE, 2 * tracer->flow->spacing);
  for (guint n = 0; n < count; n++)
    {
      notes[n].gap    = exp2f (values[n]);
      notes[n].octave = values[count + n];
    }
  points[0].at =
      ink_vec_step (points[0].at, ink_vec_unit (ink_vec_sub (points[0].at, points[2].at)), tracer->charts->step);
  points[count - 1].at =
      ink_vec_step (points[count - 1].at, ink_vec_unit (ink_vec_sub (points[count - 1].at, points[count - 3].at)),
                    tracer->charts->step);
}

static void
add_line (Tracer *tracer, int edge, InkStreamlines *result)
{
  g_array_set_size (tracer->points, 0);
  g_array_set_size (tracer->notes, 0);
  if (! cross (tracer, edge))
    return;
  walk (tracer, edge, FALSE);
  reverse (tracer);
  walk (tracer, edge, TRUE);
  if (tracer->points->len < 3)
    return;

  /* It always runs the same way, so that its wobble is always to the same side. */
  if (g_array_index (tracer->notes, InkFlowNote, 0).along >
      g_array_index (tracer->notes, InkFlowNote, tracer->notes->len - 1).along)
    reverse (tracer);
  tidy (tracer);

  int         exponent;
  const float digits = frexpf (tracer->value, &exponent);

  ink_marks_add (result->lines,
                 (InkStroke) { .id   = ink_hash_cell (ink_hash (tracer->flow->seed, end_of (tracer, edge, 0)->object),
                                                      (int) ldexpf (digits, 24), exponent),
                               .ends = INK_START_MEETS | INK_END_MEETS },
                 (InkPoint *) tracer->points->data, tracer->points->len);
  g_array_append_vals (result->notes, tracer->notes->data, tracer->notes->len);
}

InkStreamlines
ink_isolines_trace (const InkFlow *flow, const InkCharts *charts, InkVec mix, const InkJob *job)
{
  const int          edges   = 2 * charts->width * charts->height;
  g_autofree float  *visited = g_new (float, 2 * (gsize) edges);
  g_autoptr (GArray) points = ink_points_new (), notes = g_array_new (FALSE, FALSE, sizeof (InkFlowNote));
  Tracer             tracer = { flow, charts, mix, (gpointer) visited, points, notes };
  InkStreamlines     result = { ink_marks_new (), .notes = g_array_new (FALSE, FALSE, sizeof (InkFlowNote)),
                                .in_shot = TRUE, .nested = TRUE };

  memset (visited, 0xff, 2 * sizeof (float) * edges);
  for (int edge = 0; edge < edges && (edge % 4096 || ! ink_job_canceled (job)); edge++)
    if (*ink_plane_under (flow->need, ink_vec_scale (ink_charts_place (charts, edge / 2),
                                                     1.0f / flow->relief->grid->step)) > flow->least &&
        is_sound (&tracer, edge))
      {
        const float from = ink_vec_dot (end_of (&tracer, edge, 0)->value, mix),
                    to   = ink_vec_dot (end_of (&tracer, edge, 1)->value, mix);
        const float step = ink_nesting_step (ink_vec_length (slope_of (end_of (&tracer, edge, 0), mix)), flow->spacing);
        const int   first = (int) ink_clamp (ceilf (ink_min (from, to) / step), -1e9f, 1e9f);

        for (int index = first; index < first + 2; index++)
          {
            tracer.value = index * step;
            tracer.pitch = ink_nesting_rank (index) * step;
            if (is_crossed (&tracer, edge))
              add_line (&tracer, edge, &result);
          }
      }
  return result;
}
