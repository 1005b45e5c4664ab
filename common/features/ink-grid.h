/* A coarser grid over the scene, for fields that are smooth except at edges: tone, normals, directions. Each cell
 * stands for the pixel in its middle, so no cell is a mixture of two surfaces. */
#pragma once

#include "features/ink-edges.h"

typedef struct
{
  int             step, width, height;
  const InkEdges *fine;
  InkEdges       *edges; /* Between the cells. */
} InkGrid;

/* @fine must outlive the grid. */
InkGrid *ink_grid_new (const InkEdges *fine, float unit, const InkJob *job);
InkGrid *ink_grid_with_step (const InkEdges *fine, int step, const InkJob *job);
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

static inline InkVec
ink_grid_place_of (const InkGrid *grid, guint cell)
{
  return ink_grid_place (grid, cell % grid->width, cell / grid->width);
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
  const gsize      cell   = (gsize) row * grid->width + column;
  InkCrack *const *cracks = grid->edges->cracks;

  return column > 0 && row > 0 && column + 1 < grid->width && row + 1 < grid->height &&
         ! (cracks[0][cell - 1].kind | cracks[0][cell].kind | cracks[1][cell - grid->width].kind |
            cracks[1][cell].kind);
}

/* The cell's pixel; or if that touches an edge, where anti-aliased passes are mixtures, one farther from it. */
static inline InkVec
ink_grid_clean_place (const InkGrid *grid, int column, int row)
{
  const InkVec at = ink_grid_place (grid, column, row);

  return ink_vec_add (at, ink_edges_way_out (grid->fine, (int) at.x, (int) at.y));
}

/* The first channel of @plane, which has the scene's size, at each cell's pixel. */
InkPlane *ink_grid_pick (const InkGrid *grid, const InkPlane *plane);

/* The change of each channel from one cell to the next along @axis, from neighbors on the same surface. */
void ink_grid_slope (const InkGrid *grid, const InkPlane *plane, int column, int row, int axis, float *slopes);

/* Blurs a plane of 1, 2 or 4 channels by @sigma of the scene's pixels, and not across edges. */
void ink_grid_blur (const InkGrid *grid, InkPlane *plane, float sigma, const InkJob *job);

/* The four cells around a place in the scene, and their shares in it. Those beyond an edge have next to none. */
typedef struct
{
  gsize cells[4];
  float weights[4];
} InkGridMix;

/* For ink_grid_mix(). */
InkGridMix ink_grid_mix_near_edge (const InkGrid *grid, InkGridMix mix, InkVec at, int column, int row);

/* Where a place lies along one axis: after which cell, and how far toward the next. */
typedef struct
{
  int   cell;
  float beyond;
} InkGridSpan;

/* The axis has @count cells. */
static inline InkGridSpan
ink_grid_span (const InkGrid *grid, float place, int count)
{
  const int   middle = grid->step / 2;
  const float cells  = ink_clamp ((place - middle - 0.5f) / grid->step, 0, count - 1);

  return (InkGridSpan) { (int) cells, cells - (int) cells };
}

/* For loops that know the spans of @at. */
static inline InkGridMix
ink_grid_mix_spans (const InkGrid *grid, InkVec at, InkGridSpan across, InkGridSpan down)
{
  const int   column = across.cell, row = down.cell;
  const float u = across.beyond, v = down.beyond;
  const gsize first = (gsize) row * grid->width + column, right = first + (column + 1 < grid->width),
              below       = first + (row + 1 < grid->height ? grid->width : 0);
  const InkGridMix mix    = { { first, right, below, below + right - first },
                              { (1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v } };
  InkCrack *const *cracks = grid->edges->cracks;

  return cracks[0][first].kind | cracks[1][first].kind | cracks[0][below].kind | cracks[1][right].kind
             ? ink_grid_mix_near_edge (grid, mix, at, column, row)
             : mix;
}

static inline InkGridMix
ink_grid_mix (const InkGrid *grid, InkVec at)
{
  return ink_grid_mix_spans (grid, at, ink_grid_span (grid, at.x, grid->width),
                             ink_grid_span (grid, at.y, grid->height));
}

static inline float
ink_grid_mix_value (const InkGridMix *mix, const InkPlane *plane, int channel)
{
  const float *data = plane->data + channel;

  return mix->weights[0] * data[mix->cells[0] * plane->channels] +
         mix->weights[1] * data[mix->cells[1] * plane->channels] +
         mix->weights[2] * data[mix->cells[2] * plane->channels] +
         mix->weights[3] * data[mix->cells[3] * plane->channels];
}

/* Of a plane of four channels. */
static inline InkFour
ink_grid_mix_four (const InkGridMix *mix, const InkPlane *plane)
{
  const InkFour *data = (const InkFour *) plane->data;

  return mix->weights[0] * data[mix->cells[0]] + mix->weights[1] * data[mix->cells[1]] +
         mix->weights[2] * data[mix->cells[2]] + mix->weights[3] * data[mix->cells[3]];
}

/* Interpolates all channels at a place in the scene, from those cells that lie on its side of every edge. */
void ink_grid_sample (const InkGrid *grid, const InkPlane *plane, InkVec at, float *values);
