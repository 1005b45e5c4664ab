#include "techniques/fill/ink-watercolor.h"

#include "base/ink-noise.h"

/* The channels of the slow noise, which lies on a grid of this many units. */
enum
{
  CLOUDS,
  FRAME,
  GAPS,
  SLOW_CHANNELS
};
#define SLOW_CELL 6

#define FAR_INSIDE 40

typedef struct
{
  const InkFrame      *frame;
  const InkPalette    *palette;
  const InkFillParams *params;
  InkRgb               sky; /* As a density. */
  InkPlane            *slow;
  float                slow_cell;
} Plan;

/* -log (value), near enough, and no more than a real pigment reaches. */
static inline float
density_of (float value)
{
  return 2 * (1 - value) / (1 + value) * (1 + 0.45f * ink_square (1 - value));
}

static InkRgb
densities_of (InkRgb color)
{
  return (InkRgb) { density_of (color.r), density_of (color.g), density_of (color.b) };
}

static InkPlane *
make_slow_noise (const Plan *plan)
{
  const InkFrame *frame = plan->frame;
  const InkScene *scene = frame->scene;
  InkPlane       *slow  = ink_plane_new ((int) (scene->width / plan->slow_cell) + 2,
                                         (int) (scene->height / plan->slow_cell) + 2, SLOW_CHANNELS);

  const gboolean outdoors = ink_zones_have_horizon (plan->palette->zones, scene);

  INK_PARALLEL_FOR (frame->job, y, slow->height)
    for (int x = 0; x < slow->width; x++)
      {
        const InkVec at    = { (x + 0.5f) * plan->slow_cell, (y + 0.5f) * plan->slow_cell },
                     units = ink_vec_scale (at, 1 / frame->unit);
        const float clouds = ink_noise_clouds (ink_hash (frame->seed, 21), units.x / 330, units.y / 190);
        float      *values = ink_plane_at (slow, x, y);

        /* A sky has clouds, and pales toward the horizon. Behind a still life there is only a quiet tint. */
        values[CLOUDS] =
            outdoors ? 0.08f + 0.8f * ink_smoothstep (-0.4f, 0.45f, clouds + 0.34f - 0.7f * at.y / scene->height)
                     : 0.3f + 0.22f * clouds;
        values[FRAME] =
            ink_zones_frame_depth (scene, at, plan->params->margin * 0.62f, frame->unit, ink_hash (frame->seed, 22));
        values[GAPS] = ink_noise_slanted (ink_hash (frame->seed, 23), units.x / 34, units.y / 34);
      }
  return slow;
}

static void
mix_paints (const Plan *plan, InkPlane *pigment, InkPlane *layout, int x, int y)
{
  const InkVec  at    = { x + 0.5f, y + 0.5f };
  const InkCell slow  = ink_plane_cell (plan->slow, ink_vec_scale (at, 1 / plan->slow_cell));
  const float  *paint = ink_plane_at (plan->palette->colors, x, y);
  const InkZone zone  = plan->palette->zones[(gsize) y * pigment->width + x];
  const float mask = ink_scene_mask (plan->frame->scene, at), backdrop = ink_min (plan->params->backdrop / 0.7f, 1.4f);
  float      *out     = ink_plane_at (layout, x, y);
  InkRgb      density = densities_of (ink_rgb_at (paint));

  if (zone == INK_ZONE_BLANK)
    density = ink_rgb_scale (plan->sky, backdrop * ink_cell_value (&slow, CLOUDS));
  else if (zone == INK_ZONE_BACKDROP)
    density = ink_rgb_scale (density, 0.75f * backdrop);
  else
    density = ink_rgb_scale (density, ink_mix (0.5f, 0.72f, ink_smoothstep (0, 0.16f, paint[3])) /
                                          (1 + 0.3f * ink_rgb_min (density)));

  /* Gray is mud in watercolor, so some of it is left out. */
  const float gray = 0.25f * ink_min (ink_rgb_min (density), 0.3f);

  *(InkRgb *) ink_plane_at (pigment, x, y) = ink_rgb_scale (
      (InkRgb) { density.r - gray, density.g - gray, density.b - gray }, 1.1f * plan->params->strength * mask);
  out[INK_WASH_REACH] = zone == INK_ZONE_SUBJECT ? FAR_INSIDE : ink_min (ink_cell_value (&slow, FRAME), FAR_INSIDE);
  out[INK_WASH_SHADE] = paint[3] * mask * (zone == INK_ZONE_SUBJECT ? 1 : ink_min (2 * backdrop, 1));
  out[INK_WASH_OPEN]  = zone != INK_ZONE_SUBJECT;
}

static float
difference (const InkPlane *plane, int x, int y, int dx, int dy, int channel)
{
  return ink_plane_clamped (plane, x + dx, y + dy)[channel] - ink_plane_clamped (plane, x - dx, y - dy)[channel];
}

/* 1 where one color meets another. */
static InkPlane *
find_borders (const InkPlane *colors, const InkJob *job)
{
  InkPlane *borders = ink_plane_new (colors->width, colors->height, 1);

  INK_PARALLEL_FOR (job, y, colors->height - 1)
    for (int x = 0; x + 1 < colors->width; x++)
      {
        const float *own = ink_plane_at (colors, x, y), *right = own + 4, *below = ink_plane_at (colors, x, y + 1);
        float        change = 0;

        for (int c = 0; c < 3; c++)
          change += ink_square (right[c] - own[c]) + ink_square (below[c] - own[c]);
        *ink_plane_at (borders, x, y) = change > ink_square (0.13f);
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
  return ink_smoothstep (1.5f * reach, 2.4f * reach, sum);
}

/* Between two colors the painter leaves a thread of dry paper here and there, so that they do not run together. */
static void
dry_borders (const Plan *plan, InkPlane *pigment, InkPlane *layout)
{
  const float          unit     = plan->frame->unit;
  const int            reach    = MAX (1, (int) lroundf (1.5f * unit));
  g_autoptr (InkPlane) distance = find_borders (plan->palette->colors, plan->frame->job);

  ink_plane_distance (distance, plan->frame->job);
  INK_PARALLEL_FOR (plan->frame->job, y, pigment->height)
    for (int x = 0; x < pigment->width; x++)
      {
        const float  away  = *ink_plane_at (distance, x, y) / unit;
        const InkVec slope = { difference (plan->palette->colors, x, y, reach, 0, 3),
                               difference (plan->palette->colors, x, y, 0, reach, 3) };
        float       *out   = ink_plane_at (layout, x, y);

        out[INK_WASH_SLOPE] = ink_vec_length (slope) * unit / (2 * reach);
        if (away > FAR_INSIDE)
          continue;

        const float gaps = ink_plane_sample (
            plan->slow, (InkVec) { (x + 0.5f) / plan->slow_cell, (y + 0.5f) / plan->slow_cell }, GAPS);

        const float room = away < 8 ? elbow_room (distance, x, y, unit) : 1;
        const float gap =
            ink_min (9 * (gaps - 0.05f - 0.5f * out[INK_WASH_SHADE]), 2.1f) - 8 * ink_smoothstep (0.2f, 0, gaps * room);

        ink_plane_at (pigment, x, y)[3] = ink_mix (0.3f, 0.9f, room) / ink_square (1 + away / 4);
        out[INK_WASH_REACH]             = ink_min (out[INK_WASH_REACH], away - gap);
      }
}

InkWash *
ink_watercolor (const InkFrame *frame, const InkPalette *palette, const InkFillParams *params)
{
  const InkScene *scene = frame->scene;
  Plan plan = { frame, palette, params, densities_of (params->sky), .slow_cell = ink_max (SLOW_CELL * frame->unit, 2) };
  g_autoptr (InkPlane) slow = plan.slow = make_slow_noise (&plan);
  g_autoptr (InkPlane) pigment          = ink_plane_new (scene->width, scene->height, 4);
  g_autoptr (InkPlane) layout           = ink_plane_new (scene->width, scene->height, INK_WASH_CHANNELS);

  INK_PARALLEL_FOR (frame->job, y, scene->height)
    for (int x = 0; x < scene->width; x++)
      mix_paints (&plan, pigment, layout, x, y);
  dry_borders (&plan, pigment, layout);
  ink_plane_blur (pigment, 0.55f, frame->job);
  return ink_wash_new (pigment, layout, params->shading * params->strength, frame->unit, frame->seed, frame->job);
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
