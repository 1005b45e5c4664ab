#include "styles/foliage/ink-surroundings.h"

#include "base/ink-noise.h"
#include "base/ink-random.h"
#include "lines/ink-anchors.h"
#include "lines/ink-directions.h"
#include "scene/ink-homes.h"
#include "styles/paint/ink-watercolor.h"
#include "styles/paint/ink-zones.h"

#define BARK_SPACING 3.4f

static InkVec
place_of (const InkGrid *grid, guint cell)
{
  return ink_grid_place (grid, cell % grid->width, cell / grid->width);
}

static InkZone
zone_at (const InkSurroundings *surroundings, InkVec at)
{
  return surroundings->zones[(gsize) at.y * surroundings->scene->width + (int) at.x];
}

static gboolean
is_ground (const InkRelief *relief, guint cell)
{
  return ink_vec3_dot (ink_vec3_at (relief->normals->data + 4 * cell), relief->up) > 0.9;
}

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
is_wood (const InkSurroundings *surroundings, const InkCrowns *crowns, const GArray *cells, float unit)
{
  const InkGrid *grid  = surroundings->relief->grid;
  float          tried = 0, within = 0, round = 0, border = 0;

  for (guint k = 0; k < cells->len; k += cells->len / 2000 + 1, tried++)
    {
      const guint  cell = g_array_index (cells, guint, k);
      const InkVec at   = place_of (grid, cell);

      within += ink_crowns_hold (crowns, at, *ink_plane_under (surroundings->scene->depth.nearness, at), unit);
      round += cells->len < 40 ||
               fabsf (ink_relief_bend (surroundings->relief, cell % grid->width, cell / grid->width).most) >
                   0.006f * grid->step / unit;
      border += ! ink_grid_is_inner (grid, cell % grid->width, cell / grid->width);
    }
  return within > 0.05f * tried && round > 0.55f * tried &&
         ink_square (border / tried) * cells->len > 15 * (cells->len > 400);
}

static InkPlane *
find_wood (const InkSurroundings *surroundings, const InkCrowns *crowns, const InkFrame *frame)
{
  const InkRelief   *relief = surroundings->relief;
  const guint        count  = relief->objects->starts[relief->objects->count];
  InkPlane          *wood   = ink_grid_plane (relief->grid, 1);
  g_autofree guint8 *open   = g_new0 (guint8, ink_plane_pixels (wood));
  g_autoptr (GArray) cells  = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < count; i++)
    open[relief->objects->cells[i]] = ! is_ground (relief, relief->objects->cells[i]);
  for (guint i = 0; i < count; i++)
    if (open[relief->objects->cells[i]])
      {
        gather_surface (relief, g_array_append_val (g_array_set_size (cells, 0), relief->objects->cells[i]), open);
        for (guint k = is_wood (surroundings, crowns, cells, frame->unit) ? 0 : cells->len; k < cells->len; k++)
          wood->data[g_array_index (cells, guint, k)] = 1;
      }

  /* A trunk whose top is hidden is known by its ID. */
  for (guint i = 0; frame->scene->has_ids && i < relief->objects->count; i++)
    {
      const guint first = relief->objects->starts[i], end = relief->objects->starts[i + 1];
      float       found = 0;

      for (guint k = first; k < end; k++)
        found += wood->data[relief->objects->cells[k]];
      for (guint k = first; found > 0.15f * (end - first) && k < end; k++)
        wood->data[relief->objects->cells[k]] = ! is_ground (relief, relief->objects->cells[k]);
    }
  return wood;
}

InkSurroundings *
ink_surroundings_find (const InkFrame *frame, const InkCrowns *crowns)
{
  const InkFoliageParams *params       = frame->params;
  InkSurroundings        *surroundings = g_new (InkSurroundings, 1);

  *surroundings = (InkSurroundings) {
    ink_scene_without (frame->scene, crowns->room, frame->job),
    { { [INK_EDGE_CONTOUR]      = { TRUE, 1 },
        [INK_EDGE_OCCLUSION]    = { TRUE, 1 },
        [INK_EDGE_BORDER]       = { TRUE, 0.7 },
        [INK_EDGE_INTERSECTION] = { TRUE, 0.7 },
        [INK_EDGE_CREASE]       = { TRUE, 0.65 } },
      params->wood_threshold,
      45,
      0.7,
      .omit  = "",
      .merge = "" },
  };
  if (params->by_mask)
    g_clear_pointer (&surroundings->scene->mask, ink_plane_unref);

  const InkFrame own = ink_surroundings_frame (surroundings, frame);

  surroundings->outlines = ink_outlines_find (&own, &surroundings->lines, NULL);
  surroundings->relief   = ink_relief_new (own.scene, surroundings->outlines->edges, frame->unit, frame->job);
  surroundings->zones    = ink_zones_find (own.scene, surroundings->outlines->edges, frame->job);
  surroundings->wood     = find_wood (surroundings, crowns, frame);
  if (params->wash && own.scene->color)
    surroundings->palette = ink_palette_new (own.scene, surroundings->outlines->edges, frame->unit, frame->job);
  return surroundings;
}

void
ink_surroundings_free (InkSurroundings *surroundings)
{
  ink_palette_free (surroundings->palette);
  ink_plane_unref (surroundings->wood);
  g_free (surroundings->zones);
  ink_relief_free (surroundings->relief);
  ink_outlines_free (surroundings->outlines);
  ink_scene_free (surroundings->scene);
  g_free (surroundings);
}

static float
height_at (const InkSurroundings *surroundings, const InkCrowns *crowns, InkVec at)
{
  return ink_crowns_height (crowns, *ink_plane_under (surroundings->scene->depth.nearness, at));
}

void
ink_surroundings_cast (const InkSurroundings *surroundings, const InkCrowns *crowns, InkSun *sun)
{
  const InkRelief *relief = surroundings->relief;

  for (guint i = 0; i < relief->objects->starts[relief->objects->count]; i++)
    {
      const InkVec at = place_of (relief->grid, relief->objects->cells[i]);

      if (zone_at (surroundings, at) == INK_ZONE_SUBJECT && ! is_ground (relief, relief->objects->cells[i]))
        ink_sun_add (sun, at, height_at (surroundings, crowns, at), 1.5f * relief->grid->step);
    }
}

/* A limb runs along its own outline. */
static InkPlane *
along_limbs (const InkSurroundings *surroundings, const InkFrame *frame)
{
  const InkChains *chains     = surroundings->outlines->chains;
  const InkRelief *relief     = surroundings->relief;
  InkPlane        *directions = ink_directions_at_angle (relief, INK_PI / 2);

  for (gsize i = 0; i < 2 * ink_plane_pixels (directions); i++)
    directions->data[i] *= 0.02f;
  for (guint i = 0; i < chains->chains->len; i++)
    for (guint n = 0; n < ink_chains_get (chains, i)->count; n++)
      {
        const InkChain *chain  = ink_chains_get (chains, i);
        const InkVec    inside = ink_chain_inside (chains, chain, n, relief->grid->step),
                     outside   = ink_chain_inside (chains, chain, n, -2);
        InkVec *cell = (InkVec *) ink_plane_under (directions, ink_vec_scale (inside, 1.0f / relief->grid->step));

        if (ink_chain_link (chains, chain, n)->kind <= INK_EDGE_OCCLUSION &&
            *ink_plane_under (frame->scene->depth.nearness, outside) ==
                *ink_plane_under (surroundings->scene->depth.nearness, outside))
          *cell = ink_vec_add (*cell, ink_direction_pack (ink_chain_tangent (chains, chain, n)));
      }
  ink_directions_smooth (relief, directions, 16, frame->job);
  return directions;
}

void
ink_surroundings_hatch (const InkSurroundings *surroundings, const InkFrame *frame, const InkCrowns *crowns,
                        const InkSun *sun, InkHatching **hatching, InkHatching **bark)
{
  const InkFoliageParams *params    = frame->params;
  const InkFrame          own       = ink_surroundings_frame (surroundings, frame);
  const InkRelief        *relief    = surroundings->relief;
  const guint             cells     = relief->objects->starts[relief->objects->count];
  g_autoptr (InkPlane)    luminance = ink_shade_luminance (&own, relief, &params->shade);

  INK_PARALLEL_FOR (frame->job, i, sun ? cells : 0)
    {
      const InkVec at    = place_of (relief->grid, relief->objects->cells[i]);
      const float  depth = ink_sun_depth (sun, at, height_at (surroundings, crowns, at)) / frame->unit;
      float       *light = &luminance->data[relief->objects->cells[i]];

      *light = ink_mix (*light, ink_min (*light, 0.13f), ink_smoothstep (25, 50, depth));
    }

  g_autoptr (InkPlane)  coverage   = ink_shade_coverage (&own, relief, &params->shade, luminance);
  g_autoptr (InkPlane)  rough      = ink_grid_plane (relief->grid, 1);
  g_autoptr (InkPlane)  directions = along_limbs (surroundings, frame);
  g_autoptr (InkCharts) charts     = own.scene->shot ? ink_anchors_charts (own.scene, frame->unit, frame->job) : NULL;

  INK_PARALLEL_FOR (frame->job, i, cells)
    {
      const guint  cell  = relief->objects->cells[i];
      const InkVec at    = place_of (relief->grid, cell);
      const InkVec units = ink_vec_scale (
          ink_vec_sub (at, ink_homes_get (own.scene->homes, ink_scene_object (own.scene, at))), 1 / frame->unit);
      float *ink = &coverage->data[cell];

      /* The ground is bare but for its shadows, whose strokes are broken. */
      if (surroundings->wood->data[cell] > 0)
        rough->data[cell] = params->bark * ink_scene_mask (own.scene, at) * ink_min (0.14f + 0.8f * *ink, 0.55f) *
                            ink_saturate (0.85f + 1.3f * ink_noise (frame->seed, units.x / 2.6f, units.y / 13));
      else if (is_ground (relief, cell))
        *ink = ink_min (1.3f * *ink, 0.44f) * ink_smoothstep (0.12f, 0.28f, *ink) *
               ink_saturate (1 + 1.2f * ink_noise (frame->seed, units.x / 24, units.y / 2.4f));
      else
        *ink = 0.72f * *ink * ink_smoothstep (0.06f, 0.2f, *ink) *
               (zone_at (surroundings, at) == INK_ZONE_SUBJECT ? 1 : ink_smoothstep (0.24f, 0.42f, *ink));
      *ink *= surroundings->wood->data[cell] == 0;
    }
  *hatching = params->surroundings ? ink_hatching_place (&own, relief, &params->hatching, luminance, coverage) : NULL;
  *bark     = g_new0 (InkHatching, 1);
  (*bark)->spacing     = ink_max (BARK_SPACING * frame->unit, 1);
  (*bark)->families[0] = ink_hatching_trace ((InkFlow) { relief, directions, rough, 0.01f, (*bark)->spacing,
                                                         ink_hash (frame->seed, 60), .purpose = INK_FOR_BARK },
                                             own.scene, charts, (InkVec) { 1, 0 }, frame->job);
}

/* Leaves are painted fresher than they render. */
static InkRgb
paint_of (const InkPrimitive *primitive)
{
  const InkRgb lit =
      ink_rgb_scale (primitive->color, ink_clamp (0.7f / ink_max (ink_rgb_max (primitive->color), 1e-3f), 1, 2.2f));

  return ink_rgb_mix (
      ink_rgb_mix (lit, (InkRgb) { 0.86f, 0.84f, 0.38f }, 0.3f * ink_smoothstep (0.5f, 0, primitive->shade)),
      (InkRgb) { 0.25f, 0.45f, 0.5f }, 0.2f * ink_smoothstep (0.5f, 1, primitive->shade));
}

/* Where a leaf was and no primitive is, the paint from beside it runs on. */
InkWash *
ink_surroundings_wash (const InkSurroundings *surroundings, const InkFrame *frame, const InkCanopy *canopy)
{
  const InkFrame       own    = ink_surroundings_frame (surroundings, frame);
  g_autoptr (InkPlane) colors = ink_plane_copy (surroundings->palette->colors);
  g_autofree guint8   *zones  = g_memdup2 (surroundings->palette->zones, ink_plane_pixels (colors));
  const int            width  = colors->width;

  INK_PARALLEL_FOR (frame->job, y, colors->height)
    for (int x = 0, left = -1, right = 0; x < width; x++)
      {
        const float  *room  = ink_plane_at (canopy->crowns->room, 0, y);
        const guint32 index = ink_canopy_at (canopy, (InkVec) { x + 0.5f, y + 0.5f }).index;
        float        *paint = ink_plane_at (colors, x, y);

        left = room[x] > -2 ? left : x;
        for (right = MAX (right, x); right + 1 < width && room[right] > -2;)
          right++;

        const int from = left >= 0 && x - left < right - x ? left : right;

        memcpy (paint, ink_plane_at (surroundings->palette->colors, from, y), 4 * sizeof (float));
        zones[(gsize) y * width + x] =
            index ? INK_ZONE_SUBJECT : surroundings->palette->zones[(gsize) y * width + from];
        if (index)
          {
            *(InkRgb *) paint = paint_of (ink_canopy_primitive (canopy, index));
            paint[3]          = 0.62f * ink_smoothstep (0.15f, 1, ink_canopy_primitive (canopy, index)->shade);
          }
      }
  return ink_watercolor (
      &own, &(InkPalette) { colors, zones },
      &(InkFillParams) { ((const InkFoliageParams *) frame->params)->wash_strength, 0.8, 0.55, 0.05 },
      (InkRgb) { 0.62f, 0.78f, 0.93f });
}
