/* A square of output pixels, the unit in which layers are rendered. */
#pragma once

#include "base/ink-math.h"

#define INK_TILE 64
/* Rows are padded, so that loops can run in whole groups of INK_LANES. */
#define INK_LANES 8
#define INK_TILE_STRIDE (INK_TILE + INK_LANES)

typedef float InkTileChannel[INK_TILE][INK_TILE_STRIDE];

typedef struct
{
  InkRect rect; /* In output pixels. */
  float   zoom; /* Output pixels for each of the drawing's own. */
  /* How the layer looks on white, and how much it covers. Zero alpha with a color below white is a pure glaze. */
  InkTileChannel r, g, b, alpha;
} InkTile;

/* The center of a pixel of the tile, in the drawing's coordinates. */
static inline InkVec
ink_tile_position (const InkTile *tile, int x, int y)
{
  return (InkVec) { (tile->rect.x + x + 0.5f) / tile->zoom, (tile->rect.y + y + 0.5f) / tile->zoom };
}
