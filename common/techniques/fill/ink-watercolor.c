#include "techniques/fill/ink-watercolor.h"

#include "base/ink-noise.h"
#include "features/ink-charts.h"

/* In units. */
#define FAR_INSIDE 40
#define GAP_CELL 38

/* The share of its full density that a color's first coat has, on the subject and on the backdrop. */
#define COAT 1
#define BACKDROP_COAT 0.7f
#define WHITENED 0.78f

/* Gray is mud in watercolor, so the more of it a color has, the more is left out. */
#define MUD 0.04f

/* So little gray is left as paper. */
#define PAPER 0.06f

/* The change of density from one pixel to the next at which one color meets another. */
#define BORDER 0.2f

typedef struct
{
  const InkFrame      *frame;
  const InkPalette    *palette;
  const InkFillParams *params;
  const InkCharts     *charts; /* In a shot; else NULL. */
} Plan;

static InkRgb
densities_of (InkRgb color)
{
  return (InkRgb) { ink_pigment_density (color.r), ink_pigment_density (color.g), ink_pigment_density (color.b) };
}

/* 1 as it usually is. */
static float
backdrop_of (const InkFillParams *params)
{
  return ink_min (params->backdrop / 0.7f, 1.4f);
}

static float
noise_on_surface (gconstpointer charts, guint32 seed, InkVec at, float cell)
{
  return ink_charts_noise (charts, seed, at, cell);
}

/* A sky has clouds, and pales toward the horizon. Behind a still life there is only a quiet tint. */
static float
sky_at (const InkFrame *frame, InkVec at, gboolean outdoors)
{
  const float clouds =
      ink_noise_clouds (ink_hash (frame->seed, 21), at.x / frame->unit / 330, at.y / frame->unit / 190);

  return outdoors ? 0.08f + 0.8f * ink_smoothstep (-0.4f, 0.45f, clouds + 0.34f - 0.7f * at.y / frame->scene->height)
                  : 0.3f + 0.22f * clouds;
}

/* Thinned paint would drift toward yellow, so it is partly mixed with white instead. */
static InkRgb
first_coat (InkRgb color, float share)
{
  const InkRgb density = densities_of (ink_rgb_mix ((InkRgb) { 1, 1, 1 }, color, WHITENED));
  const float  gray = ink_rgb_min (density), less = gray - ink_max (gray - PAPER, 0) / (1 + MUD * gray);

  return ink_rgb_scale ((InkRgb) { density.r - less, density.g - less, density.b - less }, share);
}

/* On the palette's grid: the density of the sky's wash, and the noise for the gaps; and the @layout. */
static InkPlane *
mix_paints (const Plan *plan, const InkPlane *colors, InkPlane *layout)
{
  const InkFrame      *frame    = plan->frame;
  const InkFillParams *params   = plan->params;
  const InkGrid       *grid     = plan->palette->grid;
  InkPlane            *paints   = ink_plane_copy (colors);
  const InkRgb         sky      = densities_of (ink_fill_mix (params, params->sky));
  const float          backdrop = backdrop_of (params);
  const gboolean outdoors = ink_zones_have_horizon (ink_features_zones (frame->features, frame->job), frame->scene);
  const guint32  seed     = ink_hash (frame->seed, 23);

  INK_PARALLEL_FOR (frame->job, row, grid->height)
    for (int column = 0; column < grid->width; column++)
      {
        const InkVec   at    = ink_grid_place (grid, column, row);
        const InkZone  zone  = plan->palette->zones[(gsize) row * grid->width + column];
        float         *paint = ink_plane_at (paints, column, row), *out = ink_plane_at (layout, column, row);
        const InkRgb   coat    = zone == INK_ZONE_BLANK && ink_rgb_max (sky) > 0
                                     ? ink_rgb_scale (sky, backdrop * sky_at (frame, at, outdoors))
                                     : (InkRgb) { 0 };
        const gboolean is_bare = ink_rgb_min (ink_rgb_at (paint)) == 1 && ink_rgb_max (coat) + paint[3] == 0;

        *(InkRgb *) paint   = coat;
        out[INK_WASH_SHADE] = paint[3] * (zone == INK_ZONE_SUBJECT ? 1 : ink_min (2 * backdrop, 1));
        out[INK_WASH_OPEN]  = zone != INK_ZONE_SUBJECT;
        out[INK_WASH_REACH] = zone == INK_ZONE_SUBJECT || is_bare
                                  ? FAR_INSIDE
                                  : ink_min (ink_zones_frame_depth (frame->scene, at, params->margin * 0.62f,
                                                                    frame->unit, ink_hash (frame->seed, 22)),
                                             FAR_INSIDE);
        paint[3]            = plan->charts
                                  ? ink_charts_noise (plan->charts, seed, at, GAP_CELL * frame->unit)
                                  : ink_noise_slanted (seed, at.x / frame->unit / GAP_CELL, at.y / frame->unit / GAP_CELL);
      }
  return paints;
}

/* A glaze's border is placed by how fast the shade changes. */
static void
add_slopes (const Plan *plan, InkPlane *layout)
{
  const InkGrid       *grid  = plan->palette->grid;
  g_autoptr (InkPlane) shade = ink_plane_channel (layout, INK_WASH_SHADE);

  INK_PARALLEL_FOR (plan->frame->job, row, grid->height)
    for (int column = 0; column < grid->width; column++)
      {
        InkVec slope;

        ink_grid_slope (grid, shade, column, row, 0, &slope.x);
        ink_grid_slope (grid, shade, column, row, 1, &slope.y);
        ink_plane_at (layout, column, row)[INK_WASH_SLOPE] = ink_vec_length (slope) * plan->frame->unit / grid->step;
      }
}

/* 1 where one color meets another. */
static InkPlane *
find_borders (const InkPlane *pigment, const InkJob *job)
{
  InkPlane *borders = ink_plane_new (pigment->width, pigment->height, 1);

  INK_PARALLEL_FOR (job, y, pigment->height - 1)
    for (int x = 0; x + 1 < pigment->width; x++)
      {
        const InkFour *own  = (const InkFour *) ink_plane_at (pigment, x, y);
        const InkFour right = own[1] - *own, below = own[pigment->width] - *own, change = right * right + below * below;

        *ink_plane_at (borders, x, y) = change[0] + change[1] + change[2] > ink_square (BORDER);
      }
  return borders;
}

/* Whether there is a wide area of one color nearby, and not just a thicket of small ones. */
static float
elbow_room (const InkPlane *distance, int x, int y, float unit)
{
  const int reach = (int) (9 * unit) + 1;
  float     sum   = 0;

  for (int way = 0; way < 4; way++)
    sum += ink_min (*ink_plane_clamped (distance, x + (way & 1 ? reach : -reach), y + (way & 2 ? reach : -reach)),
                    1.2f * reach);
  return ink_smoothstep (2 * reach, 2.8f * reach, sum);
}

/* Between two colors the painter leaves a thread of dry paper here and there, so that they do not run together. The
 * pigment's last channel comes with the noise that says where. */
static void
dry_borders (const Plan *plan, InkPlane *pigment, InkPlane *layout)
{
  const float          unit     = plan->frame->unit;
  g_autoptr (InkPlane) distance = find_borders (pigment, plan->frame->job);

  ink_plane_distance (distance, plan->frame->job);
  INK_PARALLEL_FOR (plan->frame->job, y, pigment->height)
    for (int x = 0; x < pigment->width; x++)
      {
        const float away = *ink_plane_at (distance, x, y) / unit, gaps = ink_plane_at (pigment, x, y)[3];
        float      *out  = ink_plane_at (layout, x, y);
        const float room = away < 8 ? elbow_room (distance, x, y, unit) : 1;
        const float gap  = ink_min (7 * (gaps - 0.18f - 0.6f * ink_max (out[INK_WASH_SHADE], 0)), 1.8f) -
                          8 * ink_smoothstep (0.2f, 0, gaps * room);

        ink_plane_at (pigment, x, y)[3] = ink_mix (0.3f, 0.9f, room) / ink_square (1 + away / 4);
        out[INK_WASH_REACH]             = ink_min (out[INK_WASH_REACH], away - gap);
      }
}

InkWash *
ink_watercolor (const InkFrame *frame, const InkPalette *palette, const InkFillParams *params)
{
  const InkScene       *scene  = frame->scene;
  g_autoptr (InkCharts) charts = scene->shot ? ink_charts_new (scene, frame->unit, frame->job) : NULL;
  const Plan            plan   = { frame, palette, params, charts };
  g_autoptr (InkPlane)  colors = ink_fill_colors (frame, palette, params);
  g_autoptr (InkPlane)  coarse = ink_grid_plane (palette->grid, INK_WASH_CHANNELS),
                       paints  = mix_paints (&plan, colors, coarse);
  g_autoptr (InkPlane) pigment = ink_fill_enlarge (frame, palette, colors, params);
  g_autoptr (InkPlane) layout  = ink_plane_new (scene->width, scene->height, INK_WASH_CHANNELS);

  add_slopes (&plan, coarse);
  INK_PARALLEL_FOR (frame->job, y, scene->height)
    for (int x = 0; x < scene->width; x++)
      {
        const InkVec     at       = { x + 0.5f, y + 0.5f };
        const InkGridMix mix      = ink_grid_mix (palette->grid, at);
        const float      mask     = ink_scene_mask (scene, at);
        const InkFour    plain    = ink_grid_mix_four (&mix, coarse);
        InkFour         *paint    = (InkFour *) ink_plane_at (pigment, x, y);
        const InkRgb     coat     = first_coat (ink_paint_color (*paint),
                                                ink_mix (COAT, BACKDROP_COAT * backdrop_of (params), plain[INK_WASH_OPEN]));
        const float      strength = mask * (float) params->strength;

        *paint = (ink_grid_mix_four (&mix, paints) + (InkFour) { coat.r, coat.g, coat.b }) *
                 (InkFour) { strength, strength, strength, 1 };
        *(InkFour *) ink_plane_at (layout, x, y) = plain * (InkFour) { 1, mask, mask, 1 };
      }
  dry_borders (&plan, pigment, layout);
  ink_plane_blur (pigment, 0.4f, frame->job);
  return ink_wash_new (&(InkWash) { pigment, layout, .unit = frame->unit, params->shading * params->strength,
                                    densities_of (ink_fill_mix (params, params->shade)), frame->seed },
                       charts ? noise_on_surface : NULL, charts, frame->job);
}

static gpointer
place (const InkFrame *frame, G_GNUC_UNUSED gconstpointer analysis)
{
  const InkPalette *palette = ink_features_palette (frame->features, frame->job);

  return palette ? ink_watercolor (frame, palette, frame->params) : NULL;
}

void
ink_watercolor_ink (G_GNUC_UNUSED const InkFrame *frame, gconstpointer wash, InkDrawing *drawing)
{
  if (wash)
    ink_drawing_add_wash (drawing, N_ ("Wash"), wash);
}

const InkTechnique ink_technique_wash = { .place          = place,
                                          .free_placement = (GDestroyNotify) ink_wash_unref,
                                          .ink            = ink_watercolor_ink };
