#include "drawing/ink-paper.h"

#include "base/ink-noise.h"

#define FAINT_RELIEF 0.4f

const InkChoice ink_paper_choices[] = {
  { "none", N_ ("None (transparent)") },
  { "white", N_ ("White") },
  { "plain", N_ ("Plain") },
  { "sketchbook", N_ ("Sketchbook") },
  { "watercolor", N_ ("Watercolor") },
  { "laid", N_ ("Laid") },
  { NULL },
};

/* Adds noise with cells of @cell units, as seen @shift units down and to the right. Cells finer than a pixel fade, as
 * they do when a picture is scaled down. */
INK_HOT static void
add_noise (InkTileChannel sum, const InkPaper *paper, const InkTile *tile, guint32 seed, float cell, float shift,
           float amount)
{
  const float cell_px = cell * paper->unit * tile->zoom, step = 1 / cell_px,
              weight  = amount * ink_min (1, 0.15f + cell_px);
  const float   start = 0.5f * step + shift / cell;
  const InkRect rect  = tile->rect;

  for (int y = 0; y < rect.height; y++)
    for (int x = 0; x < INK_TILE; x++)
      sum[y][x] += weight * ink_noise_slanted (seed, start + (rect.x + x) * step, start + (rect.y + y) * step);
}

void
ink_paper_tooth (const InkPaper *paper, const InkTile *tile, InkTileChannel tooth)
{
  memset (tooth, 0, sizeof (InkTileChannel));
  add_noise (tooth, paper, tile, 1, 1.25f, 0, 0.62f);
  add_noise (tooth, paper, tile, 2, 2.5f, 0, 0.4f);
  for (int y = 0; y < INK_TILE; y++)
    for (int x = 0; x < INK_TILE; x++)
      tooth[y][x] = ink_saturate (0.5f + tooth[y][x]);
}

static void
add_bumps (InkTileChannel sum, const InkPaper *paper, const InkTile *tile, float shift, float amount)
{
  add_noise (sum, paper, tile, 3, 4.6f, shift, amount);
  add_noise (sum, paper, tile, 4, 2.1f, shift, 0.55f * amount);
}

void
ink_paper_bumps (const InkPaper *paper, const InkTile *tile, InkTileChannel height)
{
  memset (height, 0, sizeof (InkTileChannel));
  add_bumps (height, paper, tile, 0, 1);
}

/* Fine ribs one way, and a few chain lines the other, left by the papermaker's sieve. */
static void
add_laid_lines (InkTileChannel light, const InkPaper *paper, const InkTile *tile)
{
  const float visible = ink_smoothstep (2, 4, 6 * paper->unit * tile->zoom);

  for (int y = 0; y < tile->rect.height; y++)
    for (int x = 0; x < tile->rect.width; x++)
      {
        const InkVec at   = ink_vec_scale (ink_tile_position (tile, x, y), 1 / paper->unit);
        const float  sway = ink_noise (6, at.x / 40, at.y / 14), chain = (at.x + sway) / 130;

        light[y][x] += 0.011f * visible * sinf ((at.y + sway) * INK_PI / 3) -
                       0.014f * ink_smoothstep (0.014f, 0, fabsf (chain - ink_floor (chain) - 0.5f));
      }
}

void
ink_paper_render (const InkPaper *paper, InkTile *tile)
{
  const InkRgb   color  = ink_paper_color (paper);
  const float    relief = paper->faint ? FAINT_RELIEF : 1;
  InkTileChannel light  = { 0 };

  if (paper->kind == INK_PAPER_WATERCOLOR)
    {
      /* Lit from the upper left. */
      add_bumps (light, paper, tile, 0.9f, 0.021f);
      add_bumps (light, paper, tile, -0.9f, -0.021f);
    }
  if (paper->kind == INK_PAPER_SKETCHBOOK || paper->kind == INK_PAPER_LAID)
    add_noise (light, paper, tile, 2, 2.5f, 0, -0.013f);
  if (paper->kind == INK_PAPER_LAID)
    add_laid_lines (light, paper, tile);

  for (int y = 0; y < tile->rect.height; y++)
    for (int x = 0; x < INK_TILE; x++)
      {
        tile->r[y][x]     = ink_saturate (color.r + relief * light[y][x]);
        tile->g[y][x]     = ink_saturate (color.g + relief * light[y][x]);
        tile->b[y][x]     = ink_saturate (color.b + relief * light[y][x]);
        tile->alpha[y][x] = 1;
      }
}
