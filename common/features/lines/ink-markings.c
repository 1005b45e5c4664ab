#include "features/lines/ink-markings.h"

#include "features/lines/ink-lettering.h"
#include "features/lines/ink-material-borders.h"

/* In units: the blurs under which borders are looked for, and soft dark bands. */
#define FINE 1.6f
#define BAND 5

/* How much a change of hue counts beside one of lightness. */
#define HUE 1.1f

/* For each unit: the change of color that starts a border, and the most that counts as grain around it. */
#define STRONG_BORDER 0.011f
#define GRAIN 0.012f

/* So many times as much, where tone shows the border anyway. */
#define OVER_TONE 1.9f

/* How much darker than its two sides a soft band is, about. */
#define STRONG_BAND 0.045f

/* Borders may be so heavy where they are the only outlines. */
#define HEAVIEST_ALONE 1.9f

/* An albedo below this is that of glass or metal, in a renderer that gives them none. */
#define NO_ALBEDO 0.06f

/* Red against green counts this much more, or lips would be lost. */
#define RED 1.9f

/* How much the fine scale counts in a border, and in a band; and how much wider a band's coarse one is. */
#define FINE_BORDER 0.5f
#define FINE_BAND 0.6f
#define WIDER 2

/* In units: the blur of the borders that are found. And how much of the grain around them is taken off. */
#define COHERENCE 1.6f
#define CALM 1.1f

/* The most that a shadow changes a hue, for each change of lightness. */
#define SHADOW_HUE 0.55f

/* How much a slope counts against a band. */
#define SLOPE 0.7f

/* The eye tells dark colors apart better than sRGB's numbers do. */
static inline InkFour
perceived (InkFour color)
{
  return 2 * color / (color + 1);
}

/* Whether the paint must be read from a render's color, light and all. A photograph has nothing but its light. */
static gboolean
is_lit (const InkScene *scene)
{
  return ! scene->albedo && ! ink_scene_is_flat (scene) && ! ink_depth_is_estimated (&scene->depth);
}

static inline InkFour
color_at (const InkScene *scene, const InkPlane *glass, int x, int y)
{
  const float *own = ink_plane_at (scene->albedo ? scene->albedo : scene->color, x, y);

  /* The background has no markings. A sliver of it along the frame is taken for none, as it is by the outlines. */
  if (*ink_plane_at (scene->depth.nearness, x, y) == 0 &&
      *ink_plane_clamped (scene->depth.nearness, CLAMP (x, 1, scene->width - 2), CLAMP (y, 1, scene->height - 2)) == 0)
    return (InkFour) { 1, 1, 1, 1 };
  if (glass && scene->color && *ink_plane_at (glass, x, y) > 0 && ink_rgb_max (ink_rgb_at (own)) < NO_ALBEDO)
    own = ink_plane_at (scene->color, x, y);
  return *(const InkFour *) own * own[3] + (1 - own[3]);
}

static inline float
lightness_of (InkRgb color)
{
  return 0.3f * color.r + 0.55f * color.g + 0.15f * color.b;
}

/* In which a strong hue is dark too, as red letters are on white. */
static inline float
whiteness_of (InkRgb color)
{
  return (lightness_of (color) + ink_rgb_min (color)) / 2;
}

static inline InkRgb
rgb_of (InkFour color)
{
  return (InkRgb) { color[0], color[1], color[2] };
}

/* The whiteness of what color_at() gives, except along the frame. */
INK_HOT static void
whiten_row (const float *restrict colors, const float *restrict nearness, int count, guint8 *restrict whiteness)
{
  for (int x = 0; x < count; x++)
    {
      const float alpha = colors[4 * x + 3], r = colors[4 * x] * alpha + (1 - alpha),
                  g = colors[4 * x + 1] * alpha + (1 - alpha), b = colors[4 * x + 2] * alpha + (1 - alpha);

      whiteness[x] = ink_to_byte (nearness[x] == 0 ? 1 : whiteness_of ((InkRgb) { r, g, b }));
    }
}

static guint8 *
find_lightness (const InkLineSearch *search)
{
  const InkScene *scene     = search->scene;
  guint8         *lightness = g_new0 (guint8, (gsize) scene->width * scene->height);

  INK_PARALLEL_FOR (search->job, y, scene->height)
    {
      const float *nearness = ink_plane_at (scene->depth.nearness, 0, y);
      guint8      *row      = lightness + (gsize) y * scene->width;

      whiten_row (ink_plane_at (scene->albedo ? scene->albedo : scene->color, 0, y), nearness, scene->width, row);
      for (int x = 0; x < scene->width; x += y > 0 && y + 1 < scene->height ? scene->width - 1 : 1)
        row[x] = ink_to_byte (whiteness_of (rgb_of (color_at (scene, NULL, x, y))));
    }
  return lightness;
}

/* For each cell: the lightness that counts for a border, two opponent hues, and the lightness itself. In a render's
 * color, shadows change the lightness and the strength of hues, so only its tint counts.
 */
static InkPlane *
find_paint (const InkLineSearch *search, const InkPlane *glass)
{
  const InkScene *scene = search->scene;
  const gboolean  lit   = is_lit (scene);
  InkPlane       *paint = ink_grid_plane (search->grid, 4);

  INK_PARALLEL_FOR (search->job, row, paint->height)
    for (int column = 0; column < paint->width; column++)
      {
        const InkVec  at    = ink_grid_clean_place (search->grid, column, row);
        const InkFour given = color_at (scene, glass, CLAMP ((int) at.x, 0, scene->width - 1),
                                        CLAMP ((int) at.y, 0, scene->height - 1)),
                      color = perceived (given);
        const float light = lightness_of (rgb_of (color)), hue = lit ? 0.7f * HUE / (light + 0.25f) : HUE;

        *(InkFour *) ink_plane_at (paint, column, row) =
            (InkFour) { lit ? 0.06f * light : light, RED * hue * (color[0] - color[1]),
                        hue * 0.6f * ((color[0] + color[1]) / 2 - color[2]), whiteness_of (rgb_of (given)) };
      }
  ink_grid_blur (search->grid, paint, FINE * search->unit, search->job);
  return paint;
}

/* A shadow is lit by the sky, and so is cooler than the light beside it. That much of a change in the paint is none. */
static inline InkFour
without_shadow (InkFour change)
{
  for (int hue = 1; hue < 3; hue++)
    change[hue] -= ink_clamp (change[hue], ink_min (SHADOW_HUE * change[3], 0), ink_max (SHADOW_HUE * change[3], 0));
  return change;
}

static void
add_slopes (const InkLineSearch *search, const InkPlane *paint, float share, InkPlane *field)
{
  const InkGrid *grid = search->grid;
  const gboolean lit  = is_lit (search->scene);

  INK_PARALLEL_FOR (search->job, row, grid->height)
    for (int column = 0; column < grid->width; column++)
      if (ink_grid_is_inner (grid, column, row))
        {
          const InkFour *own    = (const InkFour *) ink_plane_at (paint, column, row);
          const InkFour  across = own[1] - own[-1], down = own[grid->width] - own[-grid->width];
          const InkFour  dx = lit ? without_shadow (across) : across, dy = lit ? without_shadow (down) : down,
                        xx = dx * dx, xy = dx * dy, yy = dy * dy;
          const float e = xx[0] + xx[1] + xx[2], f = xy[0] + xy[1] + xy[2], g = yy[0] + yy[1] + yy[2];
          InkVec     *sum = (InkVec *) ink_plane_at (field, column, row);

          if (e + g > 1e-7f)
            *sum = ink_vec_add (
                *sum,
                ink_crest_pack (e, f, g, share * sqrtf (ink_crest_most (e, f, g)) * search->unit / (2 * grid->step)));
        }
}

/* The fine scale places a border, and the coarse one tells a patch from a tuft. Leaves @paint with the coarse blur. */
static InkPlane *
find_borders (const InkLineSearch *search, InkPlane *paint)
{
  InkPlane *field = ink_grid_plane (search->grid, 2);

  add_slopes (search, paint, FINE_BORDER, field);
  ink_grid_blur (search->grid, paint, BAND * search->unit, search->job);
  add_slopes (search, paint, 1, field);
  ink_grid_blur (search->grid, field, COHERENCE * search->unit, search->job);
  ink_crests_calm (search, field, CALM, 16, GRAIN);
  return field;
}

/* A band is dark against both its sides; the dark side of a border is not one. @mean has been blurred by @sigma units.
 */
static void
add_troughs (const InkLineSearch *search, const InkPlane *mean, float sigma, InkPlane *field)
{
  const InkGrid *grid = search->grid;
  const float    span = sigma * search->unit / grid->step;

  INK_PARALLEL_FOR (search->job, row, grid->height)
    for (int column = 0; column < grid->width; column++)
      if (ink_grid_is_inner (grid, column, row))
        {
          const float *own = ink_plane_at (mean, column, row);
          const int    w   = grid->width;
          const float  xx = own[1] - 2 * *own + own[-1], yy = own[w] - 2 * *own + own[-w],
                      xy    = (own[w + 1] - own[w - 1] - own[1 - w] + own[-1 - w]) / 4;
          const float most  = ink_crest_most (xx, xy, yy),
                      slope = ink_vec_length ((InkVec) { own[1] - own[-1], own[w] - own[-w] }) / 2;
          const float depth = (most - fabsf (xx + yy - most)) * span * span - SLOPE * slope * span;
          InkVec     *sum   = (InkVec *) ink_plane_at (field, column, row);

          if (depth > 0)
            *sum = ink_vec_add (*sum, ink_crest_pack (xx, xy, yy, depth));
        }
}

static InkPlane *
find_bands (const InkLineSearch *search, const InkPlane *mean)
{
  g_autoptr (InkPlane) wider = ink_plane_copy (mean);
  InkPlane            *field = ink_grid_plane (search->grid, 2);

  add_troughs (search, mean, FINE_BAND * BAND, field);
  ink_grid_blur (search->grid, wider, WIDER * BAND * search->unit, search->job);
  add_troughs (search, wider, WIDER * BAND, field);
  ink_grid_blur (search->grid, field, 3 * search->unit, search->job);
  return field;
}

/* Claims the flanks of the bands from chain @first on, where their own borders would be found. */
static void
claim_flanks (const InkLineSearch *search, guint first)
{
  for (guint i = first; i < search->chains->chains->len; i++)
    for (guint n = 0; n < ink_chains_get (search->chains, i)->count; n++)
      for (int flank = -2; flank <= 2; flank++)
        ink_claims_add (search->claims,
                        ink_chain_inside (search->chains, ink_chains_get (search->chains, i), n,
                                          flank * 0.9f * BAND * search->unit),
                        ink_chain_tangent (search->chains, ink_chains_get (search->chains, i), n));
}

struct _InkPaintwork
{
  guint8   *lightness;
  InkPlane *borders, *mean, *bands;
};

/* A mesh's glass is plain. */
static const InkPlane *
glass_of (const InkLineSearch *search)
{
  return search->scene->exact ? NULL : search->glass;
}

InkPaintwork *
ink_markings_measure (const InkLineSearch *search)
{
  const InkPlane *glass  = glass_of (search),
                 *colors = search->scene->albedo ? search->scene->albedo : search->scene->color;

  if (! colors)
    return NULL;

  g_autoptr (InkPlane) paint   = find_paint (search, glass);
  InkPlane            *borders = find_borders (search, paint), *mean = ink_plane_channel (paint, 3);

  /* What is seen through glass is too warped and noisy for more than its dark bands. */
  INK_PARALLEL_FOR (search->job, row, glass ? borders->height : 0)
    for (int column = 0; column < borders->width; column++)
      {
        const InkVec at = ink_grid_place (search->grid, column, row);

        if (*ink_plane_under (glass, at) > 0 && ink_rgb_max (ink_rgb_at (ink_plane_under (colors, at))) < NO_ALBEDO)
          *(InkVec *) ink_plane_at (borders, column, row) = (InkVec) { 0 };
      }
  return g_memdup2 (&(InkPaintwork) { find_lightness (search), borders, mean, find_bands (search, mean) },
                    sizeof (InkPaintwork));
}

void
ink_markings_trace (const InkLineSearch *search, InkPaintwork *paintwork)
{
  if (search->scene->materials)
    ink_material_borders_find (search);
  if (! paintwork)
    return;

  const InkPlane      *glass     = glass_of (search);
  g_autofree guint8   *lightness = paintwork->lightness;
  g_autoptr (InkPlane) borders = paintwork->borders, mean = paintwork->mean, bands = paintwork->bands;
  const guint          before = search->chains->links->len;

  g_free (paintwork);
  ink_lettering_find (search, lightness, mean, borders, bands);

  const guint first_band = search->chains->chains->len;

  if (! is_lit (search->scene) && ! search->toned)
    ink_crests_trace (search, bands,
                      &(InkCrestRule) { INK_EDGE_MARKING, STRONG_BAND, .worth = 45, .clearance = 7, .weight = 2.5f,
                                        .heaviest = 5.5f, .smoothing = 9 });
  claim_flanks (search, first_band);
  ink_crests_trace (search, borders,
                    &(InkCrestRule) { INK_EDGE_MARKING, STRONG_BORDER * (search->toned ? OVER_TONE : 1), .worth = 42,
                                      .clearance = 4, .weight = 0.65f,
                                      .heaviest  = ink_scene_is_flat (search->scene) ? HEAVIEST_ALONE : 1.1f,
                                      .smoothing = 2.2f });
  for (InkLink *link = (InkLink *) search->chains->links->data + before;
       glass && link < (InkLink *) search->chains->links->data + search->chains->links->len; link++)
    link->weight =
        *ink_plane_under (glass, link->at) > 0 ? ink_min (link->weight, 1.4f * INK_VEILED_WEIGHT) : link->weight;
}
