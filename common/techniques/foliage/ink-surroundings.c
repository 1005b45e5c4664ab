#include "techniques/foliage/ink-surroundings.h"

#include "base/ink-noise.h"
#include "base/ink-random.h"
#include "features/ink-anchors.h"
#include "features/ink-directions.h"
#include "scene/ink-centers.h"
#include "techniques/fill/ink-watercolor.h"
#include "techniques/foliage/ink-plants.h"

/* In units. */
#define BARK_SPACING 3.4f

static const InkHatchingParams bark_strokes = { .width = 0.45, .swell = 0.55, .length = 28, .families = 1 };
static const InkFillParams     wash         = {
              .shading = 0.8, .backdrop = 0.55, .margin = 0.05, .saturation = 1, .sky = { 1, 1, 1 }, .shade = INK_USUAL_SHADE
};

typedef struct
{
  InkHatching *hatching, *bark; /* The first may be NULL. */
} Placement;

/* A limb runs along its own outline. */
static InkPlane *
along_limbs (const InkFrame *frame, const InkRelief *relief, const InkCrowns *crowns)
{
  const InkChains *chains     = ink_features_lines (frame->features, frame->job)->outlines;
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
            *ink_plane_under (crowns->nearness, outside) == *ink_plane_under (frame->scene->depth.nearness, outside))
          *cell = ink_vec_add (*cell, ink_direction_pack (ink_chain_tangent (chains, chain, n)));
      }
  ink_directions_smooth (relief, directions, 16, frame->job);
  return directions;
}

static gpointer
place (const InkFrame *frame, G_GNUC_UNUSED gconstpointer analysis)
{
  const InkFoliageParams *params = frame->params;
  const InkPlants        *plants = frame->front;
  const InkRelief        *relief = ink_features_relief (frame->features, frame->job);
  const guint8           *zones  = ink_features_zones (frame->features, frame->job);
  const InkCrowns        *crowns = plants->canopy->crowns;
  const guint             cells  = relief->patches->starts[relief->patches->count];
  g_autoptr (InkPlane)    tone   = ink_shade_tone (frame, relief, &params->shade);

  INK_PARALLEL_FOR (frame->job, i, plants->sun ? cells : 0)
    {
      const InkVec at = ink_grid_place_of (relief->grid, relief->patches->cells[i]);
      const float  depth =
          ink_sun_depth (plants->sun, at,
                         ink_crowns_height (crowns, *ink_plane_under (frame->scene->depth.nearness, at))) /
          frame->unit;
      float *light = &tone->data[relief->patches->cells[i]];

      *light = ink_mix (*light, ink_min (*light, 0.45f), ink_smoothstep (25, 50, depth));
    }

  g_autoptr (InkPlane)  coverage   = ink_shade_coverage (frame, relief, &params->shade, tone);
  g_autoptr (InkPlane)  rough      = ink_grid_plane (relief->grid, 1);
  g_autoptr (InkPlane)  directions = along_limbs (frame, relief, crowns);
  g_autoptr (InkCharts) charts = frame->scene->shot ? ink_anchors_charts (frame->scene, frame->unit, frame->job) : NULL;

  INK_PARALLEL_FOR (frame->job, i, cells)
    {
      const guint  cell = relief->patches->cells[i];
      const InkVec at   = ink_grid_place_of (relief->grid, cell);
      const InkVec units =
          ink_vec_scale (ink_vec_sub (at, ink_centers_get (frame->scene->centers, ink_scene_object (frame->scene, at))),
                         1 / frame->unit);
      float *ink = &coverage->data[cell];

      /* The ground is bare but for its shadows, whose strokes are broken. */
      if (plants->wood->data[cell] > 0)
        rough->data[cell] = params->bark * ink_scene_mask (frame->scene, at) * ink_min (0.05f + 1.1f * *ink, 0.55f) *
                            ink_saturate (0.85f + 1.3f * ink_noise (frame->seed, units.x / 2.6f, units.y / 13));
      else if (ink_relief_is_ground (relief, cell))
        *ink = ink_min (1.3f * *ink, 0.44f) * ink_smoothstep (0.1f, 0.22f, *ink) *
               ink_min (3 * ink_zones_presence (frame->scene, at, wash.margin, frame->seed), 1) *
               ink_saturate (1 + 1.2f * ink_noise (frame->seed, units.x / 24, units.y / 2.4f));
      else
        *ink = 0.72f * *ink * ink_smoothstep (0.06f, 0.2f, *ink) *
               (ink_zone_at (zones, frame->scene, at) == INK_ZONE_SUBJECT ? 1 : ink_smoothstep (0.24f, 0.42f, *ink));
      *ink *= plants->wood->data[cell] == 0;
    }

  Placement *placement = g_new0 (Placement, 1);

  placement->hatching =
      params->surroundings ? ink_hatching_place (frame, relief, &params->hatching, tone, coverage) : NULL;
  placement->bark           = g_new0 (InkHatching, 1);
  placement->bark->fineness = 1;
  placement->bark->spacing  = ink_max (BARK_SPACING * frame->unit, 1);
  placement->bark->families[0] =
      ink_hatching_trace ((InkFlow) { relief, directions, rough, 0.01f, placement->bark->spacing,
                                      ink_hash (frame->seed, 60), .purpose = INK_FOR_BARK },
                          frame->scene, charts, (InkVec) { 1, 0 }, frame->job);
  return placement;
}

static void
free_placement (gpointer data)
{
  ink_hatching_free (((Placement *) data)->hatching);
  ink_hatching_free (((Placement *) data)->bark);
  g_free (data);
}

static void
ink (const InkFrame *frame, gconstpointer data, InkDrawing *drawing)
{
  const InkHatchingParams *params    = &((const InkFoliageParams *) frame->params)->hatching;
  const Placement         *placement = data;
  g_autoptr (InkMargins)   margins   = ink_hatching_margins (frame, params);

  for (int family = 0; placement->hatching && family < INK_MOST_FAMILIES; family++)
    ink_frame_add_inked (frame, drawing, ink_hatching_labels[family],
                         ink_hatching_draw (placement->hatching, family, frame, params, margins));
  ink_frame_add_inked (frame, drawing, N_ ("Bark"),
                       ink_hatching_draw (placement->bark, 0, frame, &bark_strokes, margins));
}

const InkTechnique ink_technique_surroundings = { .place = place, .free_placement = free_placement, .ink = ink };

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
static gpointer
paint_all (const InkFrame *frame, G_GNUC_UNUSED gconstpointer analysis)
{
  const InkCanopy  *canopy  = ((const InkPlants *) frame->front)->canopy;
  const InkPalette *palette = ink_features_palette (frame->features, frame->job);
  InkFillParams     params  = wash;

  if (! palette)
    return NULL;

  const InkGrid       *grid   = palette->grid;
  g_autoptr (InkPlane) colors = ink_plane_copy (palette->colors);
  g_autofree guint8   *zones  = g_memdup2 (palette->zones, ink_plane_pixels (colors));
  const int            width  = colors->width;

  INK_PARALLEL_FOR (frame->job, y, colors->height)
    for (int x = 0, left = -1, right = 0; x < width; x++)
      {
        const InkPlane *room  = canopy->crowns->room;
        const guint32   index = ink_canopy_at (canopy, ink_grid_place (grid, x, y)).index;
        float          *paint = ink_plane_at (colors, x, y);

        left = *ink_plane_under (room, ink_grid_place (grid, x, y)) > -2 ? left : x;
        for (right = MAX (right, x);
             right + 1 < width && *ink_plane_under (room, ink_grid_place (grid, right, y)) > -2;)
          right++;

        const int from = left >= 0 && x - left < right - x ? left : right;

        memcpy (paint, ink_plane_at (palette->colors, from, y), 4 * sizeof (float));
        zones[(gsize) y * width + x] = index ? INK_ZONE_SUBJECT : palette->zones[(gsize) y * width + from];
        if (index)
          {
            *(InkRgb *) paint = paint_of (ink_canopy_primitive (canopy, index));
            paint[3]          = ink_smoothstep (0.15f, 1, ink_canopy_primitive (canopy, index)->shade);
          }
      }
  params.strength = ((const InkFoliageParams *) frame->params)->wash_strength;
  return ink_watercolor (
      frame, &(InkPalette) { grid, colors, palette->casts, zones, palette->finishes, palette->usual, palette->black },
      &params);
}

const InkTechnique ink_technique_wash_with_leaves = { .place          = paint_all,
                                                      .free_placement = (GDestroyNotify) ink_wash_unref,
                                                      .ink            = ink_watercolor_ink };
