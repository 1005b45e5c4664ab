#include "features/lines/ink-clutter.h"

static float
clutter_cell (float unit)
{
  return ink_max (10 * unit, 4);
}

InkPlane *
ink_clutter_measure (const InkChains *chains, const InkScene *scene, float unit, const InkJob *job)
{
  const float cell    = clutter_cell (unit);
  InkPlane   *clutter = ink_plane_new ((int) (scene->width / cell) + 1, (int) (scene->height / cell) + 1, 1);

  for (guint i = 0; i < chains->links->len; i++)
    {
      const InkVec at = g_array_index (chains->links, InkLink, i).at;

      *ink_plane_clamped (clutter, (int) (at.x / cell), (int) (at.y / cell)) += unit / ink_square (cell);
    }
  ink_plane_blur (clutter, 2, job);
  return clutter;
}

float
ink_clutter_at (const InkPlane *clutter, float unit, InkVec at)
{
  return ink_plane_sample (clutter, ink_vec_scale (at, 1 / clutter_cell (unit)), 0);
}
