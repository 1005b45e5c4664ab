#include "features/ink-palette.h"

#include "base/ink-survey.h"
#include "features/ink-blur.h"
#include "features/ink-finishes.h"
#include "features/ink-light.h"
#include "features/lines/ink-clutter.h"
#include "features/lines/ink-thickets.h"

/* In units, at the usual simplifying: the blurs that flatten colors and shade, and the steps that hold them back; and
 * the blur under which a thicket is seen as masses. */
#define FLAT_COLOR 7
#define COLOR_STEP 0.06f
#define FLAT_SHADE 7
#define SHADE_STEP 0.11f
#define MASSES 7

/* How much of its own is taken from each place in a thicket, and among lines of this clutter. */
#define IN_THICKET 0.8f
#define IN_CLUTTER 0.3f
#define CLUTTER 0.2f

/* This share of the subject is deep in shade, provided that its light is between these shares of the full one. */
#define DEEP_SHARE 0.05f
#define DIMMEST 0.42f
#define BRIGHTEST 0.8f

/* The same light for the ground, whose faintest shade is left out. */
#define GROUND_DEEP 0.5f
#define GROUND_FAINT 0.2f

/* The light above the full one that makes a shade of -1. */
#define GLARE 0.55f

/* The subject's lighter colors are raised toward this value, by at most this factor. */
#define KEY 0.96f
#define MOST_GAIN 1.5f

/* A subject that is darker than this throughout is a black one. */
#define DARKEST_USUAL 0.42f

/* What counts as black is no lighter than this, nor than this share of the usual. */
#define LIGHTEST_BLACK 0.27f
#define BLACK_OF_USUAL 0.5f

/* A backdrop whose channels lie closer together than this, and that is lighter than this, is left as paper. */
#define NEUTRAL 0.1f
#define PALE 0.4f

/* How far the shade is drawn toward its three steps. */
#define TERRACED 0.35f

static InkFour *
cells_of (const InkPlane *plane)
{
  return (InkFour *) plane->data;
}

/* Of the subject: the light of its deep shade, and the value of its lighter colors. */
static InkVec
survey_subject (const InkPalette *palette, InkShot *shot)
{
  g_autoptr (GArray) lights = ink_survey_new (), values = ink_survey_new ();
  const gsize        count = ink_plane_pixels (palette->colors);

  for (gsize i = 0; i < count; i += count / 20000 | 1)
    if (palette->zones[i] == INK_ZONE_SUBJECT)
      {
        ink_survey_add (lights, cells_of (palette->colors)[i][3]);
        ink_survey_add (values, ink_rgb_max (ink_paint_color (cells_of (palette->colors)[i])));
      }
  return (InkVec) { ink_shot_settle (shot, "deep shade", 0,
                                     ink_clamp (ink_survey_quantile (lights, DEEP_SHARE, 0), DIMMEST, BRIGHTEST)),
                    ink_shot_settle (shot, "key", 0, ink_survey_quantile (values, 0.85f, KEY)) };
}

/* The share of that gain which its hue gets. */
#define HUE_RAISED 0.58f

/* Lightens a color by @gain, and its hue by less, or brown would become orange. */
static InkRgb
brighten (InkRgb color, float gain)
{
  const float most = ink_rgb_max (color), top = most * gain / (1 + most * most * most * (gain - 1)),
              hue = ink_mix (1, (top + 1e-6f) / (most + 1e-6f), HUE_RAISED);

  return (InkRgb) { top - hue * (most - color.r), top - hue * (most - color.g), top - hue * (most - color.b) };
}

/* Turns the light into shade, and raises the colors' key. */
static void
expose (const InkPalette *palette, InkShot *shot, const InkJob *job)
{
  const InkVec subject = survey_subject (palette, shot);
  const float  gain    = ink_clamp (powf (KEY / (subject.y + 1e-3f), 0.8f), 1, MOST_GAIN);

  INK_PARALLEL_FOR (job, row, palette->grid->height)
    for (gsize i = (gsize) row * palette->grid->width; i < (gsize) (row + 1) * palette->grid->width; i++)
      {
        const float light = cells_of (palette->colors)[i][3];
        InkRgb      color = brighten (ink_paint_color (cells_of (palette->colors)[i]), gain);
        float       shade = ink_clamp ((1 - light) / (light > 1 ? GLARE : 1 - subject.x), -1, 1.25f);

        if (palette->zones[i] != INK_ZONE_SUBJECT)
          {
            shade = palette->zones[i] == INK_ZONE_BLANK ? 0 : ink_min ((1 - light) / (1 - GROUND_DEEP), 1.25f);
            shade *= ink_smoothstep (0.5f * GROUND_FAINT, 1.5f * GROUND_FAINT, shade);
            color =
                ink_rgb_mix (color, (InkRgb) { 1, 1, 1 },
                             palette->zones[i] == INK_ZONE_BLANK
                                 ? 1
                                 : ink_smoothstep (1.5f * NEUTRAL, NEUTRAL, ink_rgb_max (color) - ink_rgb_min (color)) *
                                       ink_smoothstep (0.6f * PALE, PALE, ink_rgb_max (color)));
          }
        cells_of (palette->colors)[i] = (InkFour) { color.r, color.g, color.b, shade };
      }
}

/* Colors and shade each stop at their own steps. */
static void
flatten (const InkPalette *palette, float reach, const InkJob *job)
{
  g_autoptr (InkPlane) shade = ink_grid_plane (palette->grid, 4);

  for (gsize i = 0; i < ink_plane_pixels (shade); i++)
    cells_of (shade)[i][0] = cells_of (palette->colors)[i][3];
  ink_blur_within (palette->colors, palette->grid->edges, FLAT_COLOR * reach, COLOR_STEP, job);
  ink_blur_within (shade, palette->grid->edges, FLAT_SHADE * reach, SHADE_STEP, job);
  for (gsize i = 0; i < ink_plane_pixels (shade); i++)
    cells_of (palette->colors)[i][3] = cells_of (shade)[i][0];
}

static float
terraced (float shade)
{
  const float middle = (INK_SHADE_TURNS + INK_SHADE_DEEP) / 2;

  return ink_min (shade, 0) + middle * ink_smoothstep (0.5f * INK_SHADE_TURNS, 1.5f * INK_SHADE_TURNS, shade) +
         (1 - middle) * ink_smoothstep (INK_SHADE_DEEP - 0.15f, INK_SHADE_DEEP + 0.15f, shade);
}

/* Where surfaces are small and many, they share their tone. */
static void
group (const InkPalette *palette, const InkPaletteSources *sources, const InkLineGraph *lines, const InkJob *job)
{
  const InkGrid       *grid   = palette->grid;
  const float          amount = ink_min (2 * sources->simplify, 1.2f);
  g_autoptr (InkPlane) masses = ink_grid_plane (grid, 4), weights = ink_grid_plane (grid, 1);

  for (gsize i = 0; i < ink_plane_pixels (masses); i++)
    {
      weights->data[i]     = palette->zones[i] == INK_ZONE_SUBJECT;
      cells_of (masses)[i] = weights->data[i] * cells_of (palette->colors)[i];
    }
  ink_plane_blur (masses, MASSES * sources->unit / grid->step, job);
  ink_plane_blur (weights, MASSES * sources->unit / grid->step, job);
  INK_PARALLEL_FOR (job, row, grid->height)
    for (int column = 0; column < grid->width; column++)
      {
        const gsize  i     = (gsize) row * grid->width + column;
        const InkVec at    = ink_grid_place (grid, column, row);
        InkFour     *paint = &cells_of (palette->colors)[i];

        if (palette->zones[i] == INK_ZONE_SUBJECT)
          {
            const float thicket = lines->thickets
                                      ? IN_THICKET * ink_saturate (ink_thickets_at (lines->thickets, sources->unit, at))
                                      : 0,
                        clutter = amount * IN_CLUTTER *
                                  ink_smoothstep (0, CLUTTER, ink_clutter_at (lines->clutter, sources->unit, at));

            *paint += (cells_of (masses)[i] / (weights->data[i] + 1e-9f) - *paint) *
                      (InkFour) { thicket, thicket, thicket, ink_max (thicket, clutter) };
          }
        (*paint)[3] = ink_mix ((*paint)[3], terraced ((*paint)[3]), TERRACED * amount);
      }
}

static void
find_range (InkPalette *palette, InkShot *shot)
{
  g_autoptr (GArray) values = ink_survey_new ();
  const gsize        count  = ink_plane_pixels (palette->colors);

  for (gsize i = 0; i < count; i += count / 20000 | 1)
    if (palette->zones[i] == INK_ZONE_SUBJECT && palette->finishes[i] != INK_OBJECT_GLASS)
      ink_survey_add (values, ink_paint_value (ink_paint_color (cells_of (palette->colors)[i])));
  palette->usual =
      ink_shot_settle (shot, "usual value", 0, ink_max (ink_survey_quantile (values, 0.75f, 1), DARKEST_USUAL));
  palette->black = ink_shot_settle (
      shot, "black value", 0,
      ink_clamp (ink_survey_quantile (values, 0.06f, 0), 0, ink_min (LIGHTEST_BLACK, BLACK_OF_USUAL * palette->usual)));
}

InkPalette *
ink_palette_new (const InkPaletteSources *sources, const InkJob *job)
{
  const InkGrid *grid    = sources->grid;
  InkPalette    *palette = g_new0 (InkPalette, 1);

  palette->grid     = grid;
  palette->finishes = ink_finishes_find (sources->scene, grid, job);
  palette->zones    = g_new (guint8, (gsize) grid->width * grid->height);
  for (guint i = 0; i < (guint) grid->width * grid->height; i++)
    {
      const InkVec at = ink_grid_place_of (grid, i);

      palette->zones[i] = palette->finishes[i] == INK_OBJECT_GLASS
                              ? INK_ZONE_SUBJECT
                              : MAX (ink_zone_at (sources->zones, sources->scene, at), INK_ZONE_BLANK);
    }
  palette->casts = ink_grid_plane (grid, 4);
  palette->colors =
      ink_light_part (sources->scene, grid, palette->zones, palette->finishes, palette->casts, sources->unit, job);
  expose (palette, sources->scene->shot, job);
  flatten (palette, (0.3f + 1.4f * sources->simplify) * sources->unit / grid->step, job);
  return palette;
}

void
ink_palette_finish (InkPalette *palette, const InkPaletteSources *sources, const InkLineGraph *lines, const InkJob *job)
{
  group (palette, sources, lines, job);
  find_range (palette, sources->scene->shot);
}

void
ink_palette_free (InkPalette *palette)
{
  if (! palette)
    return;
  ink_plane_unref (palette->colors);
  ink_plane_unref (palette->casts);
  g_free (palette->zones);
  g_free (palette->finishes);
  g_free (palette);
}

InkRgb
ink_palette_lift (InkRgb color, float least)
{
  const float most = ink_rgb_max (color), rise = least * ink_square (1 - most) * (1 + 0.6f * most);

  return (InkRgb) { color.r + rise, color.g + rise, color.b + rise };
}

/* A pale tint needs the most help to show, and white gets gray. */
InkRgb
ink_palette_deepen (InkRgb color)
{
  const float  top = ink_max (ink_rgb_max (color), 1e-3f), saturation = 1 - ink_rgb_min (color) / top;
  const float  power = 1.6f + 1.7f * ink_smoothstep (0.55f, 0.2f, saturation) * ink_smoothstep (0.3f, 0.7f, top);
  const InkRgb hue   = { powf (color.r / top, power), powf (color.g / top, power), powf (color.b / top, power) };

  return ink_rgb_scale (hue, ink_min (0.05f + 0.55f * top, 0.3f + 0.22f * (1 - ink_rgb_min (hue))));
}
