/* A coarser grid over the scene, for fields that are smooth except at edges: tone, normals, directions. Each cell
 * stands for the pixel in its middle, so no cell is a mixture of two surfaces. */
#pragma once

#include "lines/ink-edges.h"

typedef struct
{
  int             step, width, height;
  const InkEdges *fine;
  InkEdges       *edges; /* Between the cells. */
} InkGrid;

/* @fine must outlive the grid. */
InkGrid *ink_grid_new (const InkEdges *fine, float unit, const InkJob *job);
void     ink_grid_free (InkGrid *grid);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkGrid, ink_grid_free)

static inline InkPlane *
ink_grid_plane (const InkGrid *grid, int channels)
{
  return ink_plane_new (grid->width, grid->height, channels);
}

/* The middle of the pixel that a cell stands for. */
static inline InkVec
ink_grid_place (const InkGrid *grid, int column, int row)
{
  const int x = MIN (column * grid->step + grid->step / 2, grid->fine->width - 1);
  const int y = MIN (row * grid->step + grid->step / 2, grid->fine->height - 1);

  return (InkVec) { x + 0.5f, y + 0.5f };
}

/* Whether the cell has a neighbor on its own surface, @way (1 or -1) along @axis. */
static inline gboolean
ink_grid_is_open (const InkGrid *grid, int column, int row, int axis, int way)
{
  const int next = (axis ? row : column) + way;

  return next >= 0 && next < (axis ? grid->height : grid->width) &&
         ! grid->edges->cracks[axis][(gsize) (row - (axis && way < 0)) * grid->width + column - (! axis && way < 0)]
               .kind;
}

/* Whether it has all four. */
static inline gboolean
ink_grid_is_inner (const InkGrid *grid, int column, int row)
{
  for (int side = 0; side < 4; side++)
    if (! ink_grid_is_open (grid, column, row, side / 2, side % 2 ? 1 : -1))
      return FALSE;
  return TRUE;
}

/* The cell's pixel; or if that touches an edge, where anti-aliased passes are mixtures, one farther from it. */
InkVec ink_grid_clean_place (const InkGrid *grid, int column, int row);

/* The first channel of @plane, which has the scene's size, at each cell's pixel. */
InkPlane *ink_grid_pick (const InkGrid *grid, const InkPlane *plane);

/* The change of each channel from one cell to the next along @axis, from neighbors on the same surface. */
void ink_grid_slope (const InkGrid *grid, const InkPlane *plane, int column, int row, int axis, float *slopes);

/* Blurs a plane of 1, 2 or 4 channels by @sigma of the scene's pixels, and not across edges. */
void ink_grid_blur (const InkGrid *grid, InkPlane *plane, float sigma, const InkJob *job);

/* Interpolates all channels at a place in the scene, from those cells that lie on its side of every edge. */
void ink_grid_sample (const InkGrid *grid, const InkPlane *plane, InkVec at, float *values);
