/* Error diffusion along a Hilbert curve (Velho and Gomes 1991) gives each place its number of dots; then they push each
 * other apart. */
#include "techniques/hatching/ink-dots.h"

#include "base/ink-random.h"
#include "drawing/ink-repel.h"
#include "features/ink-anchors.h"

#define TILE 64
#define ROUNDS 9

/* Lone dots read as dirt. */
#define LEAST_COVERAGE 0.008f

typedef struct
{
  const InkFrame *frame;
  const InkGrid  *grid;
  const InkPlane *coverage;
  float           finest, swell, cell;
  int             columns; /* Of tiles. */
} Work;

static float
coverage_at (const Work *work, InkVec at)
{
  float coverage = 0;

  if (at.x >= 0 && at.y >= 0 && at.x < work->grid->fine->width && at.y < work->grid->fine->height)
    ink_grid_sample (work->grid, work->coverage, at, &coverage);
  return coverage > LEAST_COVERAGE ? coverage : 0;
}

static float
width_for (const Work *work, float coverage)
{
  return work->finest * (1 + 1.3f * work->swell * coverage);
}

/* For each square pixel. In the dark they overlap, so more are needed. */
static float
dots_for (const Work *work, float coverage)
{
  return coverage * (1 + 0.5f * ink_square (ink_square (ink_square (coverage * coverage)))) /
         (INK_PI / 4 * ink_square (width_for (work, coverage)));
}

/* The place of step @n of the curve through a tile. */
static InkVec
hilbert (int n)
{
  int x = 0, y = 0;

  for (int size = 1; size < TILE; size *= 2, n /= 4)
    {
      const int right = n / 2 & 1, down = (n ^ right) & 1, old = x;

      if (! down)
        {
          x = right ? size - 1 - y : y;
          y = right ? size - 1 - old : old;
        }
      x += size * right;
      y += size * down;
    }
  return (InkVec) { x + 0.5f, y + 0.5f };
}

/* Until the end, a dot's pressure holds the coverage. */
static void
sow_tile (InkMarks *marks, guint tile, gconstpointer data)
{
  const Work  *work   = data;
  const guint  row    = tile / work->columns;
  const InkVec corner = { tile % work->columns * TILE, row * TILE };
  float        owed   = ink_random (work->frame->seed, tile);

  for (int n = 0; n < TILE * TILE; n++)
    {
      const InkVec middle   = ink_vec_scale (ink_vec_add (corner, hilbert (n)), work->cell);
      const float  coverage = coverage_at (work, middle);

      owed += dots_for (work, coverage) * ink_square (work->cell);
      for (guint32 id = ink_hash_cell (work->frame->seed, tile, n); owed >= 1; id++)
        {
          const InkVec at = ink_vec_step (middle, (InkVec) { ink_random_signed (id, 0), ink_random_signed (id, 1) },
                                          0.4f * work->cell);

          ink_marks_add (marks, (InkStroke) { .id = id }, &(InkPoint) { at, 0, coverage }, 1);
          owed--;
        }
    }
}

/* None may be pushed off its surface, or out of its shadow. */
static gboolean
may_move (G_GNUC_UNUSED guint index, const InkPoint *dot, InkVec to, gconstpointer data)
{
  const Work *work = data;

  return ! ink_edges_between (work->grid->fine, dot->at, to) && coverage_at (work, to) > 0.5f * dot->pressure;
}

static float
spacing_at (InkVec at, gconstpointer work)
{
  return coverage_at (work, at) > 0 ? 1 / sqrtf (dots_for (work, coverage_at (work, at))) : 0;
}

static InkMarks *
sow_in_shot (const Work *work)
{
  const InkFrame       *frame  = work->frame;
  g_autoptr (InkCharts) charts = ink_anchors_charts (frame->scene, frame->unit, frame->job);
  g_autoptr (GArray)    anchors =
      ink_anchors_sow (frame->scene, charts, &(InkSowing) { INK_FOR_DOTS, work->cell, frame->seed, spacing_at, work });
  InkMarks *marks = ink_marks_new ();

  for (const InkAnchor *anchor = (InkAnchor *) anchors->data; anchor < (InkAnchor *) anchors->data + anchors->len;
       anchor++)
    if (coverage_at (work, anchor->at) > 0)
      ink_marks_add (marks, (InkStroke) { .id = anchor->id, .faded = 1 - anchor->fade },
                     &(InkPoint) { anchor->at, 0, coverage_at (work, anchor->at) }, 1);
  return marks;
}

InkMarks *
ink_dots_draw (const InkFrame *frame, const InkGrid *grid, const InkPlane *coverage, float finest, float swell,
               const InkMargins *margins)
{
  const InkPenParams pen   = ink_frame_pen (frame).params;
  const float        least = ink_max (finest, 0.7f), cell = 1.2f * least;
  const Work         work = { frame, grid, coverage, least, swell, cell, (int) (grid->fine->width / cell) / TILE + 1 };
  g_autoptr (InkMarks) sown  = frame->scene->shot
                                   ? sow_in_shot (&work)
                                   : ink_marks_build (work.columns * ((int) (grid->fine->height / cell) / TILE + 1),
                                                      sow_tile, &work, frame->job);
  InkPoint            *dots  = (InkPoint *) sown->points->data;
  InkMarks            *marks = ink_marks_new ();

  for (guint i = 0; i < sown->points->len; i++)
    dots[i].width = ink_min (1.2f / sqrtf (dots_for (&work, dots[i].pressure)), 9 * least);
  for (int round = 0; round < (frame->scene->shot ? 1 : ROUNDS); round++)
    ink_repel (dots, sown->points->len, (InkVec) { grid->fine->width, grid->fine->height }, 3 * least, may_move, &work,
               frame->job);
  for (guint i = 0; i < sown->points->len; i++)
    {
      const InkStroke *stroke = ink_marks_stroke (sown, i);
      const float      width  = width_for (&work, dots[i].pressure) * sqrtf (1 - stroke->faded) *
                          (1 + 0.6f * pen.variation * ink_random_signed (stroke->id, 2));

      if (ink_margins_room (margins, dots[i].at, width, 0) > 0.3f * width)
        ink_marks_add (marks, *stroke, &(InkPoint) { dots[i].at, width, pen.opacity }, 1);
    }
  return marks;
}
