#include "drawing/ink-shading.h"

#include "base/ink-memory.h"

/* This far from a border, a pixel surely lies on its own side. */
#define CLEAR 1.25f

static void
claim_pixels (InkShading *shading, guint index)
{
  const InkSeam *seams = (InkSeam *) shading->seams->data;
  const InkVec   at    = seams[index].at;
  const int      width = shading->colors->width, left = ink_floor (at.x - 1.5f), top = ink_floor (at.y - 1.5f);

  for (int y = MAX (top, 0); y < MIN (top + 4, shading->colors->height); y++)
    for (int x = MAX (left, 0); x < MIN (left + 4, width); x++)
      {
        guint32     *nearest = &shading->nearest[(gsize) y * width + x];
        const InkVec middle  = { x + 0.5f, y + 0.5f };

        if (! *nearest || ink_vec_distance (middle, at) < ink_vec_distance (middle, seams[*nearest - 1].at))
          *nearest = index + 1;
      }
}

InkShading *
ink_shading_new (const InkPlane *colors, GArray *seams)
{
  InkShading *shading = g_atomic_rc_box_new (InkShading);

  *shading = (InkShading) { ink_plane_ref (colors), g_array_ref (seams),
                            ink_alloc_large (ink_plane_pixels (colors), sizeof (guint32)) };
  for (guint i = 0; i < seams->len; i++)
    claim_pixels (shading, i);
  return shading;
}

static void
clear (gpointer data)
{
  InkShading *shading = data;

  ink_plane_unref (shading->colors);
  g_array_unref (shading->seams);
  g_free (shading->nearest);
}

void
ink_shading_unref (InkShading *shading)
{
  if (shading)
    g_atomic_rc_box_release_full (shading, clear);
}

static inline void
sample (const InkShading *shading, InkVec at, float zoom, float *color)
{
  const InkPlane *colors  = shading->colors;
  const float    *own     = ink_plane_under (colors, at);
  const guint32   nearest = shading->nearest[(own - colors->data) / 4];

  if (nearest)
    {
      const InkSeam seam   = g_array_index (shading->seams, InkSeam, nearest - 1);
      const float   beyond = ink_vec_dot (ink_vec_sub (at, seam.at), seam.across);
      const float  *before = ink_plane_under (colors, ink_vec_step (at, seam.across, ink_min (-CLEAR - beyond, 0)));
      const float  *after  = ink_plane_under (colors, ink_vec_step (at, seam.across, ink_max (CLEAR - beyond, 0)));

      for (int c = 0; c < 4; c++)
        color[c] = ink_mix (before[c], after[c], ink_saturate (0.5f + beyond * zoom));
    }

  else
    {
      const InkCell cell = ink_plane_cell (colors, at);

      *(InkFour *) color = ink_cell_four (&cell, 0);
    }
}

INK_HOT static void
split_row (const float *restrict colors, InkTile *restrict tile, int y)
{
  for (int x = 0, width = tile->rect.width; x < width; x++)
    {
      tile->r[y][x]     = colors[4 * x];
      tile->g[y][x]     = colors[4 * x + 1];
      tile->b[y][x]     = colors[4 * x + 2];
      tile->alpha[y][x] = colors[4 * x + 3];
    }
}

void
ink_shading_render (const InkShading *shading, InkTile *tile)
{
  const InkRect   rect      = tile->rect;
  const InkPlane *plane     = shading->colors;
  const gboolean  as_stored = tile->zoom == 1 && rect.x >= 0 && rect.y >= 0 && rect.x + rect.width <= plane->width &&
                             rect.y + rect.height <= plane->height;
  float colors[4 * INK_TILE] = { 0 };

  for (int y = 0; y < rect.height; y++)
    {
      const guint32 *nearest = as_stored ? shading->nearest + (gsize) (rect.y + y) * plane->width + rect.x : NULL;

      if (nearest)
        memcpy (colors, ink_plane_at (plane, rect.x, rect.y + y), 4 * sizeof (float) * rect.width);
      for (int x = 0; x < rect.width; x++)
        if (! nearest || nearest[x])
          sample (shading, ink_tile_position (tile, x, y), tile->zoom, colors + 4 * x);
      split_row (colors, tile, y);
    }
}
