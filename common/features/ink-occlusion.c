#include "features/ink-occlusion.h"

#define SAMPLES 8
#define PATTERNS 4

/* In units. */
#define RADIUS 70

/* Places are in pixels at the cell's own distance. What stands far before a surface does not shade it. */
static float
openness (const InkRelief *relief, const InkPlane *nearness, float focal, const InkVec *offsets, int column, int row)
{
  const float   own = *ink_plane_at (nearness, column, row), radius = RADIUS * relief->unit;
  const InkRgb  normal = ink_rgb_at (ink_plane_at (relief->normals, column, row));
  const InkVec3 eye    = ink_relief_eye (relief, column, row);
  float         hidden = 0;

  for (int k = 0; k < SAMPLES; k++)
    {
      const int dx = (int) offsets[k].x, dy = (int) offsets[k].y;

      if (! ink_rect_holds ((InkRect) { 0, 0, nearness->width, nearness->height }, column + dx, row + dy) ||
          *ink_plane_at (nearness, column + dx, row + dy) == 0)
        continue;

      const float farther = own / *ink_plane_at (nearness, column + dx, row + dy), rise = focal * (1 - farther);
      const float x        = dx * relief->grid->step * farther + rise * eye.x,
                  y        = rise * eye.y - dy * relief->grid->step * farther;
      const float distance = sqrtf (x * x + y * y + rise * rise) + 1;

      hidden += ink_saturate ((x * normal.r + y * normal.g + rise * normal.b) / distance - 0.15f) *
                ink_smoothstep (3 * radius, radius, distance);
    }
  return ink_saturate (1 - 2.4f * hidden / SAMPLES);
}

static InkPlane *
find_in_depth (const InkRelief *relief, const InkDepth *depth, const InkJob *job)
{
  const InkGrid       *grid     = relief->grid;
  g_autoptr (InkPlane) nearness = ink_grid_pick (grid, depth->nearness);
  InkPlane            *open     = ink_grid_plane (grid, 1);
  InkVec               offsets[PATTERNS][SAMPLES];

  /* A spiral, dealt out among neighboring cells. */
  for (int k = 0; k < PATTERNS * SAMPLES; k++)
    offsets[k % PATTERNS][k / PATTERNS] = ink_vec_turn (
        (InkVec) { 1 + RADIUS * relief->unit / grid->step * (k + 1) / (PATTERNS * SAMPLES), 0 }, k * 2.2f);
  INK_PARALLEL_FOR (job, row, grid->height)
    for (int column = 0; column < grid->width; column++)
      *ink_plane_at (open, column, row) =
          *ink_plane_at (nearness, column, row) > 0
              ? openness (relief, nearness, depth->focal, offsets[row % 2 * 2 + column % 2], column, row)
              : 1;
  ink_grid_blur (grid, open, 8 * relief->unit, job);
  return open;
}

InkPlane *
ink_occlusion_find (const InkRelief *relief, const InkScene *scene, const InkJob *job)
{
  /* In units. It evens out a renderer's noise. */
  const float blur = 6;

  if (! scene->occlusion)
    return scene->has_depth ? find_in_depth (relief, &scene->depth, job) : NULL;

  InkPlane *open = ink_grid_plane (relief->grid, 1);

  INK_PARALLEL_FOR (job, row, open->height)
    for (int column = 0; column < open->width; column++)
      *ink_plane_at (open, column, row) =
          ink_saturate (*ink_plane_under (scene->occlusion, ink_grid_clean_place (relief->grid, column, row)));
  ink_grid_blur (relief->grid, open, blur * relief->unit, job);
  return open;
}
