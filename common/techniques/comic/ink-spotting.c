#include "techniques/comic/ink-spotting.h"

#include "features/ink-finishes.h"
#include "features/ink-lamp.h"
#include "features/lines/ink-thickets.h"

/* In units: the blur that makes shapes of tones, and the side of the least patch of each map. */
#define CALM 4.5f
static const float least_sides[INK_N_SPOTS] = { 9, 11, 8 };
#define LEAST_COLOR 3.5f

/* The darkness of paint from which on it gets the light tone, the dark one, and at the usual setting, black. */
#define LIGHT_TONE 0.3f
#define DARK_TONE 0.62f
#define BLACK 0.84f

/* How much deep shade adds to that. With the most blacks, all shade is black. */
#define SHADE_BLACKENS 0.3f
#define NOIR_FROM 0.65f

/* The shade from which on there is a shadow. */
#define SHADOW 0.42f

/* The darkness that a strong color counts as at least, where the subject is not busy. */
#define COLORED 0.48f

/* Skin is never darker than this, so that the lines of a face can be read. */
#define DARKEST_SKIN 0.48f

/* The channels of a cell. The last two are above 0 where it has that. */
enum
{
  DARKNESS,
  SHADED,
  BLACKENED
};

/* What simplifying does to the blur and to the least patch: 1 as it usually is. */
static double
coarseness_of (const InkFrame *frame)
{
  return 0.4f + 1.2f * frame->common->lines.simplify;
}

/* From the palest to the darkest, skin has about one hue. */
static float
skin_likeness (InkRgb color)
{
  const float range = color.r - color.b, hue = (color.g - color.b) / (range + 1e-6f),
              saturation = range / (color.r + 1e-6f);

  return ink_smoothstep (0.05f, 0.15f, hue) * ink_smoothstep (0.7f, 0.6f, hue) *
         ink_smoothstep (0.14f, 0.24f, saturation) * ink_smoothstep (0.1f, 0.16f, color.r);
}

typedef struct
{
  const InkFrame   *frame;
  const InkRelief  *relief;
  const InkPalette *palette; /* May be NULL, as may the planes. */
  const InkPlane   *lamp, *panes, *thickets;
  const guint8     *zones;
  float             openness; /* 0 for a busy subject, to 1. */
} Work;

/* The darkness of a cell's paint and its shade, by the conventions for glass and metal. */
static InkVec
look_of (const Work *work, guint cell, InkVec at)
{
  if (! work->palette)
    return (InkVec) { 0, work->lamp->data[cell] };

  const InkFour paint  = ((InkFour *) work->palette->colors->data)[cell];
  const InkVec3 normal = ink_vec3_at (work->relief->normals->data + 4 * cell);
  const float   shade  = work->lamp ? work->lamp->data[cell] : paint[3],
              given    = ink_palette_darkness (work->palette, ink_paint_color (paint));
  const InkRgb color   = ink_paint_color (paint);
  const float  skin    = skin_likeness (color);
  const float  colored = COLORED * ink_smoothstep (0.16f, 0.32f, ink_rgb_max (color) - ink_rgb_min (color)) *
                        ink_smoothstep (0.82f, 0.7f, ink_rgb_luma (color)) * work->openness *
                        (1 - skin * ink_smoothstep (0.6f, 0.54f, 1 - color.b / (color.r + 1e-6f)));
  const float dark = ink_max (ink_mix (given, ink_min (given, DARKEST_SKIN), skin), colored) *
                     ink_smoothstep (1.3f * INK_SHADE_SHINES, 0, shade);

  if (work->palette->finishes[cell] == INK_OBJECT_GLASS)
    return (InkVec) { ink_mix (ink_max (0.5f * ink_square (normal.x), 0.55f * dark),
                               ink_clamp (dark, 0.45f, 0.75f) *
                                   (1 - ink_finishes_streak (work->frame->scene, at, work->frame->unit)),
                               work->panes->data[cell]),
                      0 };
  if (work->palette->finishes[cell] == INK_OBJECT_METAL)
    return (InkVec) { ink_mix (ink_clamp (dark, 0.45f, 0.75f), dark * dark / 2, ink_finishes_band (normal)), shade };
  return (InkVec) { dark, shade };
}

static InkFour
judge (const Work *work, guint cell)
{
  const InkComicParams *params = work->frame->params;
  const InkVec          at = ink_grid_place_of (work->relief->grid, cell), look = look_of (work, cell, at);
  const gboolean        is_subject = ink_zone_at (work->zones, work->frame->scene, at) == INK_ZONE_SUBJECT;
  const float           noir       = ink_smoothstep (NOIR_FROM, 1, params->blacks),
              thicket = work->thickets ? ink_saturate (ink_thickets_at (work->thickets, work->frame->unit, at)) : 0;
  const float black =
      is_subject * (1 - 0.25f * thicket) *
          (look.x + SHADE_BLACKENS * (ink_min (look.y, 1) - 0.3f) * ink_smoothstep (DARKEST_SKIN, DARK_TONE, look.x)) -
      BLACK + 0.6f * (params->blacks - 0.5f);

  return (InkFour) { look.x * (is_subject ? 1 - 0.6f * thicket : 0.7f), look.y - SHADOW,
                     params->blacks > 0 ? ink_max (black, look.y - ink_mix (2, 1.25f * SHADOW, noir)) : -1 };
}

static InkPlane *
judge_cells (const InkFrame *frame, const InkRelief *relief, const InkPalette *palette)
{
  const InkComicParams *params = frame->params;
  const guint8         *zones  = ink_features_zones (frame->features, frame->job);
  g_autoptr (InkPlane)  lamp =
                           params->own_light || ! palette
                                ? ink_lamp_shade (relief, frame->scene, zones,
                                                  ink_light_direction (frame->common->light_angle, params->light_height),
                                                  frame->job)
                                : NULL,
                       panes = palette ? ink_finishes_panes (relief, palette->finishes, frame->job) : NULL;
  const Work work            = {
    frame,   relief,
    palette, lamp,
    panes,   ink_features_lines (frame->features, frame->job)->thickets,
    zones,   ink_smoothstep (0.7f, 0.8f, ink_features_lines (frame->features, frame->job)->fineness)
  };
  InkPlane *cells = ink_grid_plane (relief->grid, 4);

  INK_PARALLEL_FOR (frame->job, row, cells->height)
    for (guint i = row * cells->width; i < (row + 1u) * cells->width; i++)
      ((InkFour *) cells->data)[i] = judge (&work, i);
  ink_grid_blur (relief->grid, cells, CALM * frame->unit * coarseness_of (frame), frame->job);
  return cells;
}

static gboolean
is_far_from_ink (InkFour cell)
{
  return cell[DARKNESS] < LIGHT_TONE / 2 && cell[SHADED] < -SHADOW / 2 && cell[BLACKENED] < -SHADOW / 2;
}

static void
spot_pixels (const InkFrame *frame, const InkGrid *grid, const InkPlane *cells, const InkPalette *palette,
             InkSpots *spots)
{
  const InkScene *scene = frame->scene;
  const guint8   *zones = ink_features_zones (frame->features, frame->job);

  INK_PARALLEL_FOR (frame->job, y, scene->height)
    for (int x = 0; x < scene->width; x++)
      {
        const InkVec  at   = { x + 0.5f, y + 0.5f };
        const gsize   i    = (gsize) y * scene->width + x;
        const gsize   cell = (gsize) (y / grid->step) * grid->width + x / grid->step;
        const InkZone zone = palette ? MAX (zones[i], palette->zones[cell]) : zones[i];

        if (zone == INK_ZONE_BLANK ||
            (zone == INK_ZONE_BACKDROP && ! spots->swatches.count &&
             is_far_from_ink (((InkFour *) cells->data)[cell])) ||
            ink_scene_mask (scene, at) < 0.5f)
          continue;

        const InkGridMix mix    = ink_grid_mix (grid, at);
        const InkFour    own    = ink_grid_mix_four (&mix, cells);
        const gboolean   is_sky = scene->depth.nearness->data[i] == 0;

        spots->maps[INK_SPOTS_OWN].labels[i] = is_sky ? 0 : (own[DARKNESS] > LIGHT_TONE) + (own[DARKNESS] > DARK_TONE);
        spots->maps[INK_SPOTS_SHADOWS].labels[i] = is_sky || own[SHADED] <= 0     ? 0
                                                   : zones[i] == INK_ZONE_SUBJECT ? 1
                                                                                  : 2;
        spots->maps[INK_SPOTS_BLACKS].labels[i]  = ! is_sky && own[BLACKENED] > 0;
        if (palette && spots->swatches.count)
          {
            const int swatch =
                ink_swatches_nearest (&spots->swatches, ink_paint_color (ink_grid_mix_four (&mix, palette->colors)));

            spots->maps[INK_SPOTS_OWN].labels[i] = swatch || zones[i] == INK_ZONE_SUBJECT ? 1 + swatch : 0;
          }
      }
}

InkSpots *
ink_spots_find (const InkFrame *frame)
{
  const InkComicParams *params = frame->params;
  const InkScene       *scene  = frame->scene;
  const InkRelief      *relief = ink_features_relief (frame->features, frame->job);
  const InkPalette    *palette = ink_lamp_is_needed (scene) ? NULL : ink_features_palette (frame->features, frame->job);
  g_autoptr (InkPlane) cells   = judge_cells (frame, relief, palette);
  InkSpots            *spots   = g_new0 (InkSpots, 1);

  for (int kind = 0; kind < INK_N_SPOTS; kind++)
    spots->maps[kind] =
        (InkLabels) { scene->width, scene->height, g_new0 (guint8, (gsize) scene->width * scene->height) };
  if (palette && params->kind == INK_TONES_COLOR && ! frame->common->bilevel)
    spots->swatches = ink_swatches_find (palette, scene->shot);
  spot_pixels (frame, relief->grid, cells, palette, spots);
  INK_PARALLEL_FOR (frame->job, kind, INK_N_SPOTS)
    ink_shapes_tidy (
        &spots->maps[kind],
        (guint) ink_square (frame->unit *
                            (kind == INK_SPOTS_OWN && spots->swatches.count ? LEAST_COLOR : least_sides[kind]) *
                            coarseness_of (frame)));
  return spots;
}

void
ink_spots_free (InkSpots *spots)
{
  for (int kind = 0; spots && kind < INK_N_SPOTS; kind++)
    g_free (spots->maps[kind].labels);
  g_free (spots);
}
