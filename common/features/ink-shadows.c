#include "features/ink-shadows.h"

/* A ray takes so many steps, each longer than the last, over this share of the picture's shorter side. */
#define STEPS 56
#define REACH 1.1f

/* In cells: how far a ray starts above its surface, and the least depth of a thing. */
#define LIFT 1.5f
#define THINNEST 3

/* A thing is so many times as deep as a place on it is far from its outline. */
#define DEPTH 3

/* In units. */
#define SOFTNESS 3

typedef struct
{
  const InkRelief *relief;
  const InkPlane  *nearness, *room;
  float            focal, typical; /* The first in cells. */
} Work;

/* Lengths are in cells, as they are at the start. */
static gboolean
is_shaded (const Work *work, int column, int row, InkVec3 light)
{
  const InkVec3 normal = ink_vec3_at (ink_plane_at (work->relief->normals, column, row)),
                eye    = ink_relief_eye (work->relief, column, row);
  const float own      = *ink_plane_at (work->nearness, column, row),
              reach    = REACH * MIN (work->room->width, work->room->height) * ink_min (own / work->typical, 2);

  for (int k = 1; k <= STEPS; k++)
    {
      const float   travel = 1 + reach * k * (k + 8) / (STEPS * (STEPS + 8));
      const InkVec3 at     = ink_vec3_step (ink_vec3_scale (normal, LIFT), light, travel);
      const float   nearer = 1 / ink_max (1 - at.z / work->focal, 0.05f);
      const InkVec  seen   = ink_vec_step ((InkVec) { column + 0.5f, row + 0.5f }, ink_relief_project (at, eye),
                                        work->relief->spread > 0 ? nearer : 1);

      if (! (seen.x >= 0 && seen.y >= 0 && seen.x < work->room->width && seen.y < work->room->height))
        return FALSE;

      const float there = *ink_plane_under (work->nearness, seen), behind = work->focal * (there / (own * nearer) - 1);

      if (behind > 0.5f && behind < THINNEST + 2 * travel / k + DEPTH * *ink_plane_under (work->room, seen))
        return TRUE;
    }
  return FALSE;
}

static InkPlane *
measure_room (const InkGrid *grid, const InkJob *job)
{
  InkPlane *room = ink_grid_plane (grid, 1);

  for (gsize i = 0; i < ink_plane_pixels (room); i++)
    for (int axis = 0; axis < 2; axis++)
      if (grid->edges->cracks[axis][i].kind == INK_EDGE_CONTOUR ||
          (grid->edges->cracks[axis][i].kind == INK_EDGE_OCCLUSION &&
           grid->edges->cracks[axis][i].level > 2 * INK_EDGE_STRONG - 16))
        room->data[i] = 1;
  ink_plane_distance (room, job);
  return room;
}

InkPlane *
ink_shadows_cast (const InkRelief *relief, const InkScene *scene, InkVec3 light, const InkJob *job)
{
  const InkGrid       *grid     = relief->grid;
  g_autoptr (InkPlane) nearness = ink_grid_pick (grid, scene->depth.nearness), room = measure_room (grid, job);
  InkPlane            *shadows = ink_grid_plane (grid, 1);
  const Work           work    = { relief, nearness, room,
                                   (relief->spread > 0 ? 1 / relief->spread : scene->depth.focal) / grid->step, scene->typical };

  INK_PARALLEL_FOR (job, row, scene->has_depth ? grid->height : 0)
    for (int column = 0; column < grid->width; column++)
      if (*ink_plane_at (nearness, column, row) > 0)
        *ink_plane_at (shadows, column, row) =
            ink_vec3_dot (ink_vec3_at (ink_plane_at (relief->normals, column, row)), light) > 0 &&
            is_shaded (&work, column, row, light);
  ink_grid_blur (grid, shadows, SOFTNESS * relief->unit, job);
  return shadows;
}
