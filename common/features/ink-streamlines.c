#include "features/ink-streamlines.h"

#include "base/ink-buckets.h"
#include "base/ink-random.h"
#include "features/ink-follow.h"

/* As shares of the spacing: the room that a line needs to start, to fill a gap that is left at the end, and to go on.
 */
#define TO_START 0.93f
#define TO_FILL 0.72f
#define TO_RUN 0.6f

typedef struct
{
  const InkFlow *flow;
  const InkGrid *grid;
  float          step, straightest; /* The least cosine of a step's turn. */
  float          room;              /* That a line needs to start. */
  InkBuckets    *points;            /* Of all lines, and last of the one being traced, from its seed on. */
  InkStreamlines result;
  GArray        *line;
  GArray        *anchors; /* For the next frame, or NULL. */
} Tracer;

static float
need_at (const Tracer *tracer, InkVec at)
{
  float need;

  ink_grid_sample (tracer->grid, tracer->flow->need, at, &need);
  return need;
}

static InkVec
direction_at (const Tracer *tracer, InkVec at, InkVec heading)
{
  float packed[2];

  ink_grid_sample (tracer->grid, tracer->flow->directions, at, packed);
  return ink_direction_unpack ((InkVec) { packed[0], packed[1] }, heading);
}

static gboolean
is_cut_off (const Tracer *tracer, InkVec from, InkVec to)
{
  return ! (to.x >= 0 && to.y >= 0 && to.x <= tracer->grid->fine->width && to.y <= tracer->grid->fine->height) ||
         ink_edges_between (tracer->grid->fine, from, to);
}

/* The points just traced do not count, and neither do the first few from @seed on while the line is still near them. */
static gboolean
is_crowded (const Tracer *tracer, InkVec at, float room, int seed)
{
  const int recent = 3 + (int) (room / tracer->step);

  for (InkNearby nearby = ink_nearby_start (tracer->points, at, room); ink_nearby_next (&nearby);)
    {
      const InkVec offset = ink_vec_sub (ink_nearby_at (&nearby), at);

      if (ink_vec_dot (offset, offset) < room * room &&
          ! (seed >= 0 && nearby.item >= seed &&
             (nearby.item >= tracer->points->count - recent ||
              (nearby.item < seed + recent && (int) tracer->line->len < recent))) &&
          ! ink_edges_between (tracer->grid->fine, at, ink_nearby_at (&nearby)))
        return TRUE;
    }
  return FALSE;
}

static void
add_point (Tracer *tracer, InkVec at)
{
  g_array_append_val (tracer->line, ((InkPoint) { at, 1, 1 }));
  ink_buckets_add (tracer->points, at);
}

/* Fills Tracer.line with what lies beyond @from, and returns whether that ends at an edge. */
static gboolean
follow (Tracer *tracer, InkVec from, InkVec heading, int seed)
{
  g_array_set_size (tracer->line, 0);
  while (need_at (tracer, from) > tracer->flow->least)
    {
      const InkVec middle = ink_vec_step (from, heading, tracer->step / 2);
      const InkVec way    = is_cut_off (tracer, from, middle) ? heading : direction_at (tracer, middle, heading);
      InkVec       next   = ink_vec_step (from, way, tracer->step);

      if (is_cut_off (tracer, from, next))
        {
          for (int halving = 0; halving < 3; halving++)
            *(is_cut_off (tracer, from, ink_vec_mix (from, next, 0.5f)) ? &next : &from) =
                ink_vec_mix (from, next, 0.5f);
          add_point (tracer, from);
          return TRUE;
        }
      if (ink_vec_dot (way, heading) < tracer->straightest ||
          is_crowded (tracer, next, TO_RUN * tracer->flow->spacing, seed))
        break;
      from    = next;
      heading = way;
      add_point (tracer, next);
    }
  return FALSE;
}

/* The anchor stays where it is for as long as that is well within the line, lest errors add up. */
static void
remember (Tracer *tracer, InkAnchor anchor, const GArray *line, guint seed, gboolean is_new)
{
  const InkPoint *points = (InkPoint *) line->data;
  const guint     middle = line->len / 2, first = tracer->result.notes->len;
  const gboolean  is_on_anchor = ink_vec_distance (anchor.at, anchor.start.at) == 0;
  float           along        = anchor.start.phase - ink_points_length (points, seed + 1);

  for (guint n = 0; n < line->len; n++)
    {
      along += n ? ink_vec_distance (points[n - 1].at, points[n].at) : 0;
      g_array_append_val (tracer->result.notes, ((InkFlowNote) { .along = along, .fade = anchor.fade }));
    }
  if (is_on_anchor)
    anchor.heading = anchor.start.heading;
  if (is_new || (is_on_anchor && MIN (seed, line->len - 1 - seed) < MIN (line->len / 4, 8)))
    {
      anchor.at      = points[middle].at;
      anchor.phase   = g_array_index (tracer->result.notes, InkFlowNote, first + middle).along;
      anchor.heading = ink_vec_unit (ink_vec_sub (anchor.at, points[middle - 1].at));
      ink_follow_note (tracer->flow->scene, &anchor);
    }
  g_array_append_val (tracer->anchors, anchor);
}

/* @heading is the neighbor's, so that the numbers keep rising to the same side. @old is last frame's line, or NULL. */
static void
try_line (Tracer *tracer, InkVec at, InkVec heading, int number, const InkAnchor *old)
{
  const int seed = tracer->points->count;

  if (is_crowded (tracer, at, tracer->room, -1) || need_at (tracer, at) <= tracer->flow->least)
    return;

  g_autoptr (GArray) whole = ink_points_new ();
  InkStroke stroke = { .id = old ? old->id : ink_hash_cell (tracer->flow->seed, (int) (4 * at.x), (int) (4 * at.y)) };

  heading = direction_at (tracer, at, heading);
  ink_buckets_add (tracer->points, at);
  stroke.ends = follow (tracer, at, ink_vec_scale (heading, -1), seed) ? INK_START_MEETS : 0;
  for (guint i = tracer->line->len; i-- > 0;)
    g_array_append_val (whole, g_array_index (tracer->line, InkPoint, i));

  const guint middle = whole->len;

  g_array_append_val (whole, ((InkPoint) { at, 1, 1 }));
  stroke.ends |= follow (tracer, at, heading, seed) ? INK_END_MEETS : 0;
  g_array_append_vals (whole, tracer->line->data, tracer->line->len);
  if (ink_points_length ((InkPoint *) whole->data, whole->len) < (stroke.ends == (INK_START_MEETS | INK_END_MEETS)
                                                                      ? 0.3f
                                                                  : stroke.ends ? 0.8f
                                                                                : 1.6f) *
                                                                     tracer->flow->spacing)
    {
      ink_buckets_truncate (tracer->points, seed);
      return;
    }
  ink_marks_add (tracer->result.lines, stroke, (InkPoint *) whole->data, whole->len);
  g_array_append_val (tracer->result.numbers, number);
  if (! tracer->anchors)
    return;

  InkAnchor anchor =
      old ? *old
          : (InkAnchor) { at, stroke.id, ! tracer->flow->scene->shot->before[tracer->flow->purpose], .number = number };

  anchor.start.at      = at;
  anchor.start.heading = heading;
  anchor.fade          = ink_min (anchor.fade + INK_FADE_STEP, 1);
  remember (tracer, anchor, whole, middle, ! old);
}

static InkVec
heading_of (const InkMarks *lines, const InkStroke *stroke, guint n)
{
  const InkPoint *points = ink_marks_points (lines, stroke);

  return ink_vec_unit (ink_vec_sub (points[MIN (n + 1, stroke->count - 1)].at, points[n - (n > 0)].at));
}

/* Starts lines beside those from @first on, and beside those in turn. The middle of a line is tried first. */
static void
spread (Tracer *tracer, guint first, const InkJob *job)
{
  const InkMarks *lines = tracer->result.lines;

  for (guint i = first; i < lines->strokes->len && ! ink_job_canceled (job); i++)
    for (guint k = 0, count = ink_marks_stroke (lines, i)->count; k < count; k += 2)
      for (int side = -1; side < 2; side += 2)
        {
          const guint  n       = (k + count / 2) % count;
          const InkVec from    = ink_marks_points (lines, ink_marks_stroke (lines, i))[n].at,
                       heading = heading_of (lines, ink_marks_stroke (lines, i), n);
          const InkVec at      = ink_vec_step (from, ink_vec_right (heading), side * tracer->room / TO_START);

          if (! is_cut_off (tracer, from, at))
            try_line (tracer, at, heading, g_array_index (tracer->result.numbers, int, i) + side, NULL);
        }
}

/* Where lines converge or part, each has less or more of the page to darken. */
static void
complete_notes (const Tracer *tracer, guint index)
{
  const InkStroke  *stroke  = ink_marks_stroke (tracer->result.lines, index);
  InkPoint         *points  = &g_array_index (tracer->result.lines->points, InkPoint, stroke->first);
  const float       spacing = tracer->flow->spacing;
  g_autofree float *gaps    = g_new0 (float, stroke->count);

  for (guint n = 0; n < stroke->count; n++)
    {
      const InkVec right    = ink_vec_right (heading_of (tracer->result.lines, stroke, n));
      float        sides[2] = { 1.8f * spacing, 1.8f * spacing };

      if (n % 3)
        {
          gaps[n] = gaps[n - 1];
          continue;
        }
      for (InkNearby nearby = ink_nearby_start (tracer->points, points[n].at, sides[0]); ink_nearby_next (&nearby);)
        {
          const InkVec offset = ink_vec_sub (ink_nearby_at (&nearby), points[n].at);
          const float  aside  = ink_vec_dot (offset, right);

          if (fabsf (aside) > 0.45f * spacing && fabsf (ink_vec_cross (offset, right)) < tracer->step)
            sides[aside > 0] = ink_min (sides[aside > 0], fabsf (aside));
        }
      gaps[n] =
          ((sides[0] < 1.8f * spacing ? sides[0] : spacing) + (sides[1] < 1.8f * spacing ? sides[1] : spacing)) / 2;
    }
  ink_points_smooth (points, gaps, stroke->count, FALSE, 2 * spacing);
  for (guint n = 0; n < stroke->count; n++)
    {
      InkFlowNote *note = &g_array_index (tracer->result.notes, InkFlowNote, stroke->first + n);

      note->gap  = gaps[n];
      note->need = need_at (tracer, points[n].at);
    }
}

/* The oldest come first, and need less room than a new line does. */
static void
carry_on (Tracer *tracer, const InkJob *job)
{
  const GArray *before = tracer->flow->scene->shot->before[tracer->flow->purpose];

  tracer->anchors        = g_array_new (FALSE, FALSE, sizeof (InkAnchor));
  tracer->result.in_shot = TRUE;
  tracer->room           = TO_RUN * tracer->flow->spacing;
  for (guint i = 0; before && i < before->len; i++)
    {
      InkAnchor anchor = g_array_index (before, InkAnchor, i);

      const InkVec old = anchor.at;

      if (! ink_follow (tracer->flow->scene, &anchor))
        continue;

      /* On a surface at rest it is traced from the very same point, and so comes out the same. */
      const gboolean rests = ink_vec_distance (old, anchor.at) == 0;

      anchor.start.phase = rests ? anchor.start.phase : anchor.phase;
      try_line (tracer, rests ? anchor.start.at : anchor.at, rests ? anchor.start.heading : anchor.heading,
                anchor.number, &anchor);
    }
  tracer->room = TO_START * tracer->flow->spacing;
  spread (tracer, 0, job);
  ink_shot_keep (tracer->flow->scene->shot, tracer->flow->purpose, tracer->anchors);
}

/* In a shot, this goes on until the next frame would find nothing more. */
static void
fill_gaps (Tracer *tracer, const InkJob *job)
{
  guint first = 0;

  do
    {
      const guint known = tracer->result.lines->strokes->len;

      tracer->room = TO_FILL * tracer->flow->spacing;
      spread (tracer, first, job);
      first        = tracer->result.lines->strokes->len;
      tracer->room = TO_START * tracer->flow->spacing;
      if (tracer->anchors)
        spread (tracer, known, job);
    }
  while (tracer->result.lines->strokes->len > first);
}

InkStreamlines
ink_streamlines_trace (const InkFlow *flow, const InkJob *job)
{
  const InkGrid         *grid   = flow->relief->grid;
  const float            step   = ink_max (ink_min (0.5f * flow->spacing, 3.5f * flow->relief->unit), 0.5f);
  const int              stride = MAX (1, (int) (0.8f * flow->spacing / grid->step));
  g_autoptr (InkBuckets) points = ink_buckets_new (grid->fine->width, grid->fine->height, 1.25f * flow->spacing);
  g_autoptr (GArray)     line   = ink_points_new ();
  Tracer                 tracer = { flow,
                                    grid,
                                    step,
                                    cosf (ink_min (step / (6 * flow->relief->unit), 0.6f)),
                                    TO_START * flow->spacing,
                                    points,
                                    { ink_marks_new (), g_array_new (FALSE, TRUE, sizeof (InkFlowNote)),
                                      g_array_new (FALSE, FALSE, sizeof (int)) },
                                    line };

  if (flow->scene)
    carry_on (&tracer, job);

  /* A few seeds well inside their surfaces come first; then whatever they have not reached. */
  for (int sparse = 1; sparse >= 0; sparse--)
    for (int row = 0; row < grid->height; row += sparse ? 8 * stride : stride)
      for (int column = 0; column < grid->width && ! ink_job_canceled (job); column += sparse ? 8 * stride : stride)
        if (*ink_plane_at (flow->need, column, row) > flow->least &&
            (! sparse || ink_grid_is_inner (grid, column, row)))
          {
            const guint first = tracer.result.lines->strokes->len;

            try_line (&tracer, ink_grid_place (grid, column, row), (InkVec) { 1, 0.1f }, 0, NULL);
            spread (&tracer, first, job);
          }
  fill_gaps (&tracer, job);
  g_array_set_size (tracer.result.notes, tracer.result.lines->points->len);
  INK_PARALLEL_FOR (job, i, tracer.result.lines->strokes->len)
    complete_notes (&tracer, i);
  return tracer.result;
}

void
ink_streamlines_clear (InkStreamlines *streamlines)
{
  g_clear_pointer (&streamlines->lines, ink_marks_unref);
  g_clear_pointer (&streamlines->numbers, g_array_unref);
  g_clear_pointer (&streamlines->notes, g_array_unref);
}
