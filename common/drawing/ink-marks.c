#include "drawing/ink-marks.h"

InkMarks *
ink_marks_new (void)
{
  InkMarks *marks = g_atomic_rc_box_new (InkMarks);

  *marks = (InkMarks) { ink_points_new (), g_array_new (FALSE, FALSE, sizeof (InkStroke)) };
  return marks;
}

InkMarks *
ink_marks_ref (const InkMarks *marks)
{
  return g_atomic_rc_box_acquire ((InkMarks *) marks);
}

static void
clear (gpointer data)
{
  InkMarks *marks = data;

  g_array_unref (marks->points);
  g_array_unref (marks->strokes);
}

void
ink_marks_unref (InkMarks *marks)
{
  if (marks)
    g_atomic_rc_box_release_full (marks, clear);
}

void
ink_marks_add (InkMarks *marks, InkStroke stroke, const InkPoint *points, guint count)
{
  if (count == 0)
    return;
  stroke.first = marks->points->len;
  stroke.count = count;
  g_array_append_val (marks->strokes, stroke);
  g_array_append_vals (marks->points, points, count);
}

void
ink_marks_append (InkMarks *marks, const InkMarks *more)
{
  for (guint i = 0; i < more->strokes->len; i++)
    {
      const InkStroke *stroke = ink_marks_stroke (more, i);

      ink_marks_add (marks, *stroke, ink_marks_points (more, stroke), stroke->count);
    }
}

InkMarks *
ink_marks_build (guint count, InkMarksFunc func, gconstpointer data, const InkJob *job)
{
  enum
  {
    PARTS = 64
  };
  InkMarks *parts[PARTS] = { NULL };
  InkMarks *whole        = ink_marks_new ();

  INK_PARALLEL_FOR (job, part, PARTS)
    {
      parts[part] = ink_marks_new ();
      for (guint i = (guint64) count * part / PARTS;
           i < (guint64) count * (part + 1) / PARTS && ! ink_job_canceled (job); i++)
        func (parts[part], i, data);
    }
  for (int part = 0; part < PARTS; part++)
    {
      g_autoptr (InkMarks) marks = parts[part];

      if (marks)
        ink_marks_append (whole, marks);
    }
  return whole;
}

InkMarks *
ink_marks_copy (const InkMarks *marks)
{
  InkMarks *copy = ink_marks_new ();

  g_array_append_vals (copy->strokes, marks->strokes->data, marks->strokes->len);
  g_array_append_vals (copy->points, marks->points->data, marks->points->len);
  return copy;
}

InkMarks *
ink_marks_scaled (const InkMarks *marks, InkVec scale, InkVec shift)
{
  InkMarks *scaled = ink_marks_copy (marks);

  for (guint i = 0; i < scaled->points->len; i++)
    {
      InkPoint *point = &g_array_index (scaled->points, InkPoint, i);

      point->at = (InkVec) { shift.x + scale.x * point->at.x, shift.y + scale.y * point->at.y };
      point->width *= scale.y;
    }
  return scaled;
}

typedef struct
{
  InkPlaceTest  test;
  gconstpointer data;
  InkMarks     *kept;
  InkStroke     stroke;
  GArray       *piece;
} Cutting;

static void
end_piece (Cutting *cutting)
{
  ink_marks_add (cutting->kept, cutting->stroke, (InkPoint *) cutting->piece->data, cutting->piece->len);
  g_array_set_size (cutting->piece, 0);
}

/* Starts or ends a piece between two points, of which one passes the test. */
static void
cross (Cutting *cutting, InkPoint inside, InkPoint outside)
{
  for (int halving = 0; halving < 12; halving++)
    {
      const InkPoint middle = ink_point_mix (inside, outside, 0.5f);

      *(cutting->test (cutting->data, middle.at) ? &inside : &outside) = middle;
    }
  g_array_append_val (cutting->piece, inside);
  cutting->stroke.closed = FALSE;
  if (cutting->piece->len > 1)
    end_piece (cutting);
}

static void
cut_segment (Cutting *cutting, InkPoint from, InkPoint to, float step)
{
  const int steps  = 1 + (int) ink_min (ink_vec_distance (from.at, to.at) / step, 4096);
  InkPoint  before = from;

  for (int k = 1; k <= steps; k++)
    {
      const InkPoint point  = k < steps ? ink_point_mix (from, to, (float) k / steps) : to;
      const gboolean inside = cutting->test (cutting->data, point.at);

      if (inside != (cutting->piece->len > 0))
        cross (cutting, inside ? point : before, inside ? before : point);
      before = point;
    }
  if (cutting->piece->len)
    g_array_append_val (cutting->piece, to);
}

InkMarks *
ink_marks_cut (const InkMarks *marks, InkPlaceTest test, gconstpointer data, float step)
{
  g_autoptr (GArray) piece   = ink_points_new ();
  Cutting            cutting = { test, data, ink_marks_new (), .piece = piece };

  for (guint i = 0; i < marks->strokes->len; i++)
    {
      const InkPoint *points = ink_marks_points (marks, ink_marks_stroke (marks, i));

      cutting.stroke = *ink_marks_stroke (marks, i);
      if (test (data, points->at))
        g_array_append_vals (piece, points, 1);
      for (guint k = 1; k < cutting.stroke.count; k++)
        cut_segment (&cutting, points[k - 1], points[k], step);
      end_piece (&cutting);
    }
  return cutting.kept;
}

void
ink_marks_paint (InkMarks *marks, InkRgb color)
{
  for (guint i = 0; i < marks->strokes->len; i++)
    g_array_index (marks->strokes, InkStroke, i).color = color;
}

GArray *
ink_points_new (void)
{
  return g_array_sized_new (FALSE, FALSE, sizeof (InkPoint), 64);
}

/* A Catmull-Rom spline. */
void
ink_points_round (GArray *out, const InkPoint *points, guint count, float step)
{
  for (guint i = 0; i + 1 < count; i++)
    {
      const InkVec from = points[i].at, to = points[i + 1].at;
      const InkVec leave = i > 0 ? ink_vec_scale (ink_vec_sub (to, points[i - 1].at), 0.5f) : ink_vec_sub (to, from);
      const InkVec arrive =
          i + 2 < count ? ink_vec_scale (ink_vec_sub (points[i + 2].at, from), 0.5f) : ink_vec_sub (to, from);
      const int steps = (int) ink_clamp (ceilf (ink_vec_distance (from, to) / step), 1, 16);

      for (int k = 0; k < steps; k++)
        {
          const float t     = (float) k / steps;
          InkPoint    point = ink_point_mix (points[i], points[i + 1], t);

          point.at = ink_vec_mix (from, to, t * t * (3 - 2 * t));
          point.at = ink_vec_step (ink_vec_step (point.at, leave, t * (1 - t) * (1 - t)), arrive, t * t * (t - 1));
          g_array_append_val (out, point);
        }
    }
  if (count > 0)
    g_array_append_val (out, points[count - 1]);
}

void
ink_points_smooth (const InkPoint *points, float *values, guint count, gboolean closed, float sigma)
{
  for (int way = 0; way < 2 && count > 1; way++)
    {
      float running = values[way ? count - 1 : 0];

      /* A loop is gone around once beforehand, so that it has no seam. */
      for (int kept = ! closed; kept < 2; kept++)
        for (guint n = 1; n < count; n++)
          {
            const guint i    = way ? count - 1 - n : n;
            const float step = ink_vec_distance (points[i].at, points[way ? i + 1 : i - 1].at);

            running = ink_mix (running, values[i], step / (step + 0.7f * sigma));
            if (kept)
              values[i] = running;
          }
      if (closed)
        values[way ? count - 1 : 0] = running;
    }
}

float
ink_points_length (const InkPoint *points, guint count)
{
  float length = 0;

  for (guint i = 1; i < count; i++)
    length += ink_vec_distance (points[i - 1].at, points[i].at);
  return length;
}
