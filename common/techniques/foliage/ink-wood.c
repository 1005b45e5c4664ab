#include "techniques/foliage/ink-wood.h"

/* Adds the cells to which the first of @cells leads without passing an edge or the ground. */
static void
gather_surface (const InkRelief *relief, GArray *cells, guint8 *open)
{
  const int width = relief->grid->width;

  open[g_array_index (cells, guint, 0)] = FALSE;
  for (guint i = 0; i < cells->len; i++)
    for (int side = 0; side < 4; side++)
      {
        const guint from = g_array_index (cells, guint, i), to = from + (side % 2 ? 1 : -1) * (side / 2 ? width : 1);

        if (ink_grid_is_open (relief->grid, from % width, from / width, side / 2, side % 2 ? 1 : -1) && open[to])
          {
            open[to] = FALSE;
            g_array_append_val (cells, to);
          }
      }
}

/* Wood reaches into a crown, and is round and slender; a roof that does so is flat. */
static gboolean
is_wood (const InkRelief *relief, const InkPlane *nearness, const InkCrowns *crowns, const GArray *cells, float unit)
{
  const InkGrid *grid  = relief->grid;
  float          tried = 0, within = 0, round = 0, border = 0;

  for (guint k = 0; k < cells->len; k += cells->len / 2000 + 1, tried++)
    {
      const guint  cell = g_array_index (cells, guint, k);
      const InkVec at   = ink_grid_place_of (grid, cell);

      within += ink_crowns_hold (crowns, at, *ink_plane_under (nearness, at), unit);
      round += cells->len < 40 || fabsf (ink_relief_bend (relief, cell % grid->width, cell / grid->width).most) >
                                      0.006f * grid->step / unit;
      border += ! ink_grid_is_inner (grid, cell % grid->width, cell / grid->width);
    }
  return within > 0.05f * tried && round > 0.55f * tried &&
         ink_square (border / tried) * cells->len > 15 * (cells->len > 400);
}

InkPlane *
ink_wood_find (const InkScene *scene, const InkRelief *relief, const InkCrowns *crowns)
{
  const guint        count = relief->patches->starts[relief->patches->count];
  InkPlane          *wood  = ink_grid_plane (relief->grid, 1);
  g_autofree guint8 *open  = g_new0 (guint8, ink_plane_pixels (wood));
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < count; i++)
    open[relief->patches->cells[i]] = ! ink_relief_is_ground (relief, relief->patches->cells[i]);
  for (guint i = 0; i < count; i++)
    if (open[relief->patches->cells[i]])
      {
        gather_surface (relief, g_array_append_val (g_array_set_size (cells, 0), relief->patches->cells[i]), open);
        for (guint k = is_wood (relief, scene->depth.nearness, crowns, cells, relief->unit) ? 0 : cells->len;
             k < cells->len; k++)
          wood->data[g_array_index (cells, guint, k)] = 1;
      }

  /* A trunk whose top is hidden is known by its ID. */
  for (guint i = 0; scene->has_ids && i < relief->patches->count; i++)
    {
      const guint first = relief->patches->starts[i], end = relief->patches->starts[i + 1];
      float       found = 0;

      for (guint k = first; k < end; k++)
        found += wood->data[relief->patches->cells[k]];
      for (guint k = first; found > 0.15f * (end - first) && k < end; k++)
        wood->data[relief->patches->cells[k]] = ! ink_relief_is_ground (relief, relief->patches->cells[k]);
    }
  return wood;
}
