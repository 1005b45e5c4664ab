#include "features/lines/ink-glints.h"

#include "features/ink-finishes.h"

/* In units: the least room around a glint's middle, the room that it keeps to its pane's border, the greatest half
 * length, and the cell in which room is measured. */
#define LEAST_ROOM 18
#define MARGIN 5
#define LONGEST 60
#define CELL 3

/* Glints on one pane stay so many times their room apart. */
#define APART 10

/* A surface whose normal turns by less than this over a glint's room is flat. */
#define FLAT 0.2f

#define MOST_GLINTS 12

typedef struct
{
  const InkLineSearch *search;
  const InkPlane      *room; /* For each cell, in cells. */
  float                cell;
} Work;

static float
room_at (const Work *work, InkVec at)
{
  return work->cell * ink_plane_sample (work->room, ink_vec_scale (at, 1 / work->cell), 0);
}

static InkVec3
change (const InkPlane *normals, InkVec at, InkVec step)
{
  return ink_vec3_sub (ink_vec3_at (ink_plane_under (normals, ink_vec_add (at, step))),
                       ink_vec3_at (ink_plane_under (normals, ink_vec_sub (at, step))));
}

/* The way in which the surface turns least within @reach; or a slant, if it hardly turns. */
static InkVec
way_at (const Work *work, InkVec at, float reach)
{
  const InkVec3 dx = change (work->search->scene->normals, at, (InkVec) { reach, 0 }),
                dy = change (work->search->scene->normals, at, (InkVec) { 0, reach });
  const float xx = ink_vec3_dot (dx, dx), xy = ink_vec3_dot (dx, dy), yy = ink_vec3_dot (dy, dy);

  return xx + yy < FLAT * FLAT ? INK_STREAKS : ink_vec_turn ((InkVec) { 0, 1 }, atan2f (2 * xy, xx - yy) / 2);
}

static void
add_streak (const Work *work, InkVec middle, InkVec way, float half, float weight)
{
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (InkLink));
  int                from  = 0;

  while (from > -half && room_at (work, ink_vec_step (middle, way, from)) > MARGIN * work->search->unit)
    from--;
  for (int n = from + 1; n < half && room_at (work, ink_vec_step (middle, way, n)) > MARGIN * work->search->unit; n++)
    g_array_append_val (
        links, ((InkLink) { ink_vec_step (middle, way, n), INK_EDGE_GLINT, INK_EDGE_STRONG, 1, .weight = weight }));
  if (links->len > 2)
    ink_chains_add (work->search->chains, (InkChain) { .count = links->len }, (InkLink *) links->data);
}

/* Three streaks, to the left of the pane's middle. */
static void
add_glint (const Work *work, InkVec at)
{
  const float  unit = work->search->unit, room = room_at (work, at), half = ink_min (0.9f * room, LONGEST * unit);
  const float  gap    = ink_clamp (0.16f * room, 4.5f * unit, 9 * unit);
  const InkVec middle = { at.x - 0.35f * room, at.y }, way = way_at (work, middle, 0.5f * room);

  add_streak (work, middle, way, half, 1.1f);
  add_streak (work, ink_vec_step (middle, ink_vec_right (way), gap), way, 0.6f * half, 0.8f);
  add_streak (work, ink_vec_step (middle, ink_vec_right (way), -1.4f * gap), way, 0.35f * half, 0.7f);
}

void
ink_glints_find (const InkLineSearch *search)
{
  const InkPlane *glass = search->glass;

  if (! glass)
    return;

  const float          cell = ink_max (CELL * search->unit, 1);
  g_autoptr (InkPlane) room = ink_plane_new ((int) (glass->width / cell) + 1, (int) (glass->height / cell) + 1, 1);
  const Work           work = { search, room, cell };

  for (int row = 0; row < room->height; row++)
    for (int column = 0; column < room->width; column++)
      {
        const InkVec at = { (column + 0.5f) * cell, (row + 0.5f) * cell };

        *ink_plane_at (room, column, row) =
            *ink_plane_under (glass, at) == 0 || ink_claims_touch (search->claims, at, cell / 2) ||
            row % MAX (room->height - 1, 1) == 0 || column % MAX (room->width - 1, 1) == 0;
      }
  ink_plane_distance (room, search->job);

  /* The blur keeps the roomiest place from leaping along a pane of even width. */
  g_autoptr (InkPlane) left = ink_plane_copy (room);

  ink_plane_blur (left, 3, search->job);
  for (int glints = 0; glints < MOST_GLINTS; glints++)
    {
      gsize best = 0;

      for (gsize i = 0; i < ink_plane_pixels (left); i++)
        best = left->data[i] > left->data[best] ? i : best;

      const int    row = best / room->width, column = best % room->width;
      const InkVec at    = { (column + 0.5f) * cell, (row + 0.5f) * cell };
      const int    reach = (int) (APART * left->data[best] / 2) + 1;

      if (left->data[best] * cell < LEAST_ROOM * search->unit)
        break;
      add_glint (&work, at);
      for (int y = MAX (row - reach, 0); y <= row + reach && y < room->height; y++)
        for (int x = MAX (column - reach, 0); x <= column + reach && x < room->width; x++)
          *ink_plane_at (left, x, y) = 0;
    }
}
