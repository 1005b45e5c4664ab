#include "drawing/ink-dabs.h"

/* So many dabs in a row share a box. */
#define IN_BOX 64

/* In pixels: a smaller dab is drawn this large, and paler. */
#define LEAST_RADIUS 0.8f

typedef struct
{
  InkVec low, high;
} Box;

struct _InkDabs
{
  GArray *all;
  Box    *boxes;
};

InkDabs *
ink_dabs_new (GArray *all)
{
  InkDabs *dabs = g_atomic_rc_box_new (InkDabs);

  *dabs = (InkDabs) { all, g_new0 (Box, all->len / IN_BOX + 1) };
  for (guint i = 0; i < all->len; i++)
    {
      const InkDab *dab    = &g_array_index (all, InkDab, i);
      const float   radius = ink_vec_length (dab->axis);
      const Box     before = i % IN_BOX ? dabs->boxes[i / IN_BOX] : (Box) { dab->at, dab->at };

      dabs->boxes[i / IN_BOX] =
          (Box) { { ink_min (before.low.x, dab->at.x - radius), ink_min (before.low.y, dab->at.y - radius) },
                  { ink_max (before.high.x, dab->at.x + radius), ink_max (before.high.y, dab->at.y + radius) } };
    }
  return dabs;
}

static void
clear (gpointer data)
{
  g_array_unref (((InkDabs *) data)->all);
  g_free (((InkDabs *) data)->boxes);
}

void
ink_dabs_unref (InkDabs *dabs)
{
  if (dabs)
    g_atomic_rc_box_release_full (dabs, clear);
}

/* Its opacity falls along two straight pieces of the squared distance, which meet at the hardness. */
static void
lay (const InkDab *dab, InkTile *tile)
{
  const InkRect rect = tile->rect;
  const InkVec  at = ink_vec_scale (dab->at, tile->zoom), way = ink_vec_unit (dab->axis);
  const float   given = ink_vec_length (dab->axis) * tile->zoom, longer = ink_max (given, LEAST_RADIUS),
              shorter  = ink_max (given / dab->aspect, LEAST_RADIUS);
  const float opacity  = dab->opacity * given * given / (dab->aspect * longer * shorter),
              hardness = ink_clamp (dab->hardness, 0.01f, 1 - 0.5f / shorter);
  const InkRgb color =
      ink_rgb_scale ((InkRgb) { dab->color & 255, dab->color >> 8 & 255, dab->color >> 16 }, 1 / 255.0f);

  for (int y = (int) ink_clamp (at.y - longer - rect.y, 0, rect.height);
       y < ink_min (at.y + longer - rect.y, rect.height); y++)
    for (int x = (int) ink_clamp (at.x - longer - rect.x, 0, rect.width);
         x < ink_min (at.x + longer - rect.x, rect.width); x++)
      {
        const InkVec off = { (rect.x + x) + 0.5f - at.x, (rect.y + y) + 0.5f - at.y };
        const float  far =
            ink_square (ink_vec_dot (off, way) / longer) + ink_square (ink_vec_cross (off, way) / shorter);
        const float amount =
            opacity * (far < hardness ? 1 + far - far / hardness : ink_max (hardness / (1 - hardness) * (1 - far), 0));

        tile->r[y][x]     = ink_mix (tile->r[y][x], color.r, amount);
        tile->g[y][x]     = ink_mix (tile->g[y][x], color.g, amount);
        tile->b[y][x]     = ink_mix (tile->b[y][x], color.b, amount);
        tile->alpha[y][x] = ink_mix (tile->alpha[y][x], 1, amount);
      }
}

gboolean
ink_dabs_render (const InkDabs *dabs, InkTile *tile)
{
  const InkVec low  = ink_tile_position (tile, -2, -2),
               high = ink_tile_position (tile, tile->rect.width + 1, tile->rect.height + 1);
  gboolean touched  = FALSE;

  for (guint first = 0; first < dabs->all->len; first += IN_BOX)
    {
      const Box box = dabs->boxes[first / IN_BOX];

      if (box.high.x < low.x || box.high.y < low.y || box.low.x > high.x || box.low.y > high.y)
        continue;
      touched = TRUE;
      for (guint i = first; i < MIN (first + IN_BOX, dabs->all->len); i++)
        lay (&g_array_index (dabs->all, InkDab, i), tile);
    }
  return touched;
}
