#include "features/ink-grid.h"

#include "features/ink-blur.h"

/* The first crack from the cell's pixel to the next cell's. */
static InkCrack
crack_after (const InkGrid *grid, int column, int row, int axis)
{
  const InkVec    from = ink_grid_place (grid, column, row), to = ink_grid_place (grid, column + ! axis, row + axis);
  const InkCrack *crack = grid->fine->cracks[axis] + (gsize) from.y * grid->fine->width + (int) from.x;

  for (int left = (int) (to.x - from.x + to.y - from.y); left > 0; left--, crack += ink_edges_stride (grid->fine, axis))
    if (crack->kind)
      return *crack;
  return (InkCrack) { 0 };
}

InkGrid *
ink_grid_new (const InkEdges *fine, float unit, const InkJob *job)
{
  return ink_grid_with_step (fine, (int) ink_clamp (3 * unit + 0.1f, 1, 12), job);
}

InkGrid *
ink_grid_with_step (const InkEdges *fine, int step, const InkJob *job)
{
  InkGrid *grid = g_new (InkGrid, 1);

  *grid       = (InkGrid) { step, (fine->width + step - 1) / step, (fine->height + step - 1) / step, fine };
  grid->edges = ink_edges_new (grid->width, grid->height);
  INK_PARALLEL_FOR (job, row, grid->height)
    for (int axis = 0; axis < 2 && row + axis < grid->height; axis++)
      for (int column = 0; column + ! axis < grid->width; column++)
        grid->edges->cracks[axis][(gsize) row * grid->width + column] = crack_after (grid, column, row, axis);
  return grid;
}

void
ink_grid_free (InkGrid *grid)
{
  if (grid)
    ink_edges_free (grid->edges);
  g_free (grid);
}

InkPlane *
ink_grid_pick (const InkGrid *grid, const InkPlane *plane)
{
  InkPlane *picked = ink_grid_plane (grid, 1);

  for (int row = 0; row < grid->height; row++)
    for (int column = 0; column < grid->width; column++)
      *ink_plane_at (picked, column, row) = *ink_plane_under (plane, ink_grid_place (grid, column, row));
  return picked;
}

void
ink_grid_slope (const InkGrid *grid, const InkPlane *plane, int column, int row, int axis, float *slopes)
{
  const int back      = ink_grid_is_open (grid, column, row, axis, -1),
            ahead     = ink_grid_is_open (grid, column, row, axis, 1);
  const float *own    = ink_plane_at (plane, column, row);
  const gssize stride = ink_edges_stride (grid->edges, axis) * plane->channels;

  for (int c = 0; c < plane->channels; c++)
    slopes[c] = (own[ahead * stride + c] - own[c - back * stride]) * (back && ahead ? 0.5f : 1);
}

void
ink_grid_blur (const InkGrid *grid, InkPlane *plane, float sigma, const InkJob *job)
{
  ink_blur_within (plane, grid->edges, sigma / grid->step, 0, job);
}

InkGridMix
ink_grid_mix_near_edge (const InkGrid *grid, InkGridMix mix, InkVec at, int column, int row)
{
  float total = 0;

  for (int k = 0; k < 4; k++)
    {
      mix.weights[k] =
          (mix.weights[k] + 0.01f) *
          (ink_edges_between (grid->fine, at, ink_grid_place (grid, column + k % 2, row + k / 2)) ? 1e-5f : 1);
      total += mix.weights[k];
    }
  for (int k = 0; k < 4; k++)
    mix.weights[k] /= total;
  return mix;
}

void
ink_grid_sample (const InkGrid *grid, const InkPlane *plane, InkVec at, float *values)
{
  const InkGridMix mix = ink_grid_mix (grid, at);

  for (int c = 0; c < plane->channels; c++)
    values[c] = ink_grid_mix_value (&mix, plane, c);
}
