#include "features/ink-light.h"

#include "base/ink-srgb.h"
#include "base/ink-survey.h"
#include "features/ink-unlight.h"
#include "features/ink-zones.h"

/* In units: the blur that evens out a renderer's noise, and that over which a surface's finish is judged. */
#define NOISE 1.7f
#define SURFACE 30

/* The light's hue is blurred by so many units, and changes no channel by more than this. */
#define CAST 7
#define MOST_CAST 0.35f

/* What any paint mirrors beside its albedo, in a renderer; and in our own light, which has no gloss. */
#define SHEEN 0.03f
#define NO_SHEEN 0.003f

/* The share of a zone that is taken to be less than fully lit. */
#define UNLIT 0.8f

/* Glass and metal have no albedo. They are known by being so many times as bright as black paint would be. */
#define NO_ALBEDO 0.004f
#define MIRROR_FROM 1.2f
#define MIRROR_TO 2

/* The same for what has an albedo, and glows. */
#define GLOW_FROM 3.5f
#define GLOW_TO 6

/* What has none and is brighter than this glows too. */
#define GLOWING 0.97f

/* An albedo below this tells little. */
#define DARK_ALBEDO 0.012f

/* What is darker than this is no highlight, however dark its paint. */
#define SHINING 0.27f

/* A highlight has so many times the full light, and this much more. A material is glossy if this share of it is one. */
#define HIGHLIGHT 2
#define GLINT 0.06f
#define GLOSSY 0.006f

typedef struct
{
  const InkScene *scene;
  const InkGrid  *grid;
  const guint8   *zones;
  InkPlane       *render, *albedo; /* Linear. */
  float           sheen;
  const InkJob   *job;
} Work;

static inline InkFour
to_linear (InkFour value)
{
  return INK_ROUGHLY_LINEAR (value);
}

static inline float
luminance_of (InkFour linear)
{
  return 0.27f * linear[0] + 0.62f * linear[1] + 0.11f * linear[2];
}

static inline InkFour
over_white (const InkPlane *pass, InkVec at)
{
  const InkFour pixel = *(const InkFour *) ink_plane_under (pass, at);

  return pixel * pixel[3] + (1 - pixel[3]);
}

static InkPlane *
gather (const Work *work, const InkPlane *pass, gboolean linear)
{
  const InkGrid *grid  = work->grid;
  InkPlane      *cells = ink_grid_plane (grid, 4);
  const int      aside = (grid->step + 1) / 3;

  INK_PARALLEL_FOR (work->job, row, grid->height)
    for (int column = 0; column < grid->width; column++)
      {
        const InkVec at    = ink_grid_clean_place (grid, column, row);
        const int    taken = aside && ink_grid_is_inner (grid, column, row) ? 4 : 0;
        InkFour      sum   = over_white (pass, at);

        for (int k = 0; k < taken; k++)
          sum += over_white (pass, ink_vec_step (at, ink_vec_way (k), aside));
        sum /= taken + 1.0f;
        sum    = linear ? to_linear (sum) : sum;
        sum[3] = work->zones[(gsize) row * grid->width + column] != INK_ZONE_BLANK;
        *(InkFour *) ink_plane_at (cells, column, row) = sum;
      }
  return cells;
}

static void
make_linear (InkPlane *plane)
{
  for (gsize i = 0; i < ink_plane_pixels (plane); i++)
    ((InkFour *) plane->data)[i] = to_linear (((InkFour *) plane->data)[i]);
}

static float
light_at (const Work *work, gsize cell)
{
  return luminance_of (((InkFour *) work->render->data)[cell]) /
         (luminance_of (((InkFour *) work->albedo->data)[cell]) + work->sheen);
}

static float
full_light (const Work *work, InkZone zone, float otherwise)
{
  g_autoptr (GArray) survey = ink_survey_new ();
  const gsize        count  = ink_plane_pixels (work->render);
  gsize              tried  = 0;

  for (gsize i = 0; i < count; i += count / 20000 | 1)
    if (work->zones[i] == zone && *ink_plane_under (work->scene->depth.nearness, ink_grid_place_of (work->grid, i)) > 0)
      {
        tried++;
        if (luminance_of (((InkFour *) work->albedo->data)[i]) > NO_ALBEDO)
          ink_survey_add (survey, light_at (work, i));
      }
  return ink_shot_settle (
      work->scene->shot, "full light", zone,
      ink_max (survey->len > tried / 20 ? ink_survey_quantile (survey, UNLIT, otherwise) : otherwise, 1e-4f));
}

/* For each cell, over its surface: the share that has no albedo, that times its light, and the share of highlights. */
static InkPlane *
survey_surfaces (const Work *work, const float *full, float unit)
{
  InkPlane *surfaces = ink_grid_plane (work->grid, 4);

  INK_PARALLEL_FOR (work->job, row, surfaces->height)
    for (gsize i = (gsize) row * surfaces->width; i < (gsize) (row + 1) * surfaces->width; i++)
      {
        const float bare  = luminance_of (((InkFour *) work->albedo->data)[i]) < NO_ALBEDO,
                    light = light_at (work, i) / full[work->zones[i]];

        ((InkFour *) surfaces->data)[i] = (InkFour) { bare, bare * ink_min (light, GLOW_TO), light > HIGHLIGHT };
      }
  ink_grid_blur (work->grid, surfaces, SURFACE * unit, work->job);
  return surfaces;
}

/* How far the render's color must stand in for the albedo. */
static float
mirroring_at (const Work *work, gsize cell, InkFour surface, gboolean is_glass)
{
  if (*ink_plane_under (work->scene->depth.nearness, ink_grid_place_of (work->grid, cell)) == 0 || is_glass)
    return 1;
  return ink_smoothstep (4 * NO_ALBEDO, NO_ALBEDO, luminance_of (((InkFour *) work->albedo->data)[cell])) *
         ink_smoothstep (MIRROR_FROM, MIRROR_TO, surface[1] / (surface[0] + 1e-3f));
}

static guint *
tally_of (const Work *work, GHashTable *tallies, guint cell)
{
  const InkVec   at  = ink_grid_place_of (work->grid, cell);
  const gpointer key = GUINT_TO_POINTER (work->scene->materials ? (guint) *ink_plane_under (work->scene->materials, at)
                                                                : ink_scene_object (work->scene, at));
  guint         *tally = g_hash_table_lookup (tallies, key);

  if (! tally)
    g_hash_table_insert (tallies, key, tally = g_new0 (guint, 2));
  return tally;
}

/* A material that shows highlights anywhere is glossy everywhere. They are white, and so show best in the weakest
 * channel. */
static void
find_gloss (const Work *work, float full, guint8 *finishes)
{
  g_autoptr (GHashTable) tallies = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (int judging = 0; judging < 2; judging++)
    for (guint i = 0; i < ink_plane_pixels (work->render); i++)
      if (work->zones[i] == INK_ZONE_SUBJECT && finishes[i] == INK_OBJECT_SOLID)
        {
          guint *tally = tally_of (work, tallies, i);

          tally[0] += ! judging;
          tally[1] +=
              ! judging &&
              ink_rgb_min (ink_rgb_at (work->render->data + 4 * i)) >
                  GLINT + HIGHLIGHT * full * (ink_rgb_min (ink_rgb_at (work->albedo->data + 4 * i)) + work->sheen);
          finishes[i] = judging && tally[1] > GLOSSY * tally[0] ? INK_OBJECT_GLOSSY : INK_OBJECT_SOLID;
        }
}

InkPlane *
ink_light_part (const InkScene *scene, const InkGrid *grid, const guint8 *zones, guint8 *finishes, InkPlane *casts,
                float unit, const InkJob *job)
{
  Work                 work = { scene, grid, zones, .sheen = scene->albedo && ! scene->exact ? SHEEN : NO_SHEEN, job };
  g_autoptr (InkPlane) render = work.render = gather (&work, scene->color, scene->albedo != NULL);

  ink_grid_blur (grid, render, NOISE * unit, job);

  g_autoptr (InkPlane) albedo = work.albedo =
      scene->albedo ? gather (&work, scene->albedo, TRUE) : ink_unlight (render, scene->shot, job);

  if (! scene->albedo)
    {
      make_linear (render);
      make_linear (albedo);
    }

  g_autoptr (InkPlane) crisp = ink_plane_copy (albedo);

  if (scene->albedo)
    ink_grid_blur (grid, albedo, NOISE * unit, job);

  const float subject           = full_light (&work, INK_ZONE_SUBJECT, 1),
              full[]            = { 1, 1, full_light (&work, INK_ZONE_BACKDROP, subject), subject };
  g_autoptr (InkPlane) surfaces = survey_surfaces (&work, full, unit);
  InkPlane            *parted   = ink_grid_plane (grid, 4);
  const float         *curve    = ink_srgb_table ();

  INK_PARALLEL_FOR (job, row, grid->height)
    for (gsize i = (gsize) row * grid->width; i < (gsize) (row + 1) * grid->width; i++)
      {
        const InkFour surface = ((InkFour *) surfaces->data)[i], seen = ((InkFour *) render->data)[i];
        const float   light = light_at (&work, i) / full[zones[i]],
                    mirror  = mirroring_at (&work, i, surface, finishes[i] == INK_OBJECT_GLASS),
                    given   = ink_max (mirror, ink_smoothstep (GLOW_FROM, GLOW_TO, light) *
                                                   ink_smoothstep (0.2f, 0.5f, surface[2]));

        /* Glossy paint seems to have more light than there is, which would turn black to gray. */
        const float   sheen = work.sheen * ink_min (full[zones[i]], full[INK_ZONE_BACKDROP]);
        const InkFour lit = ((InkFour *) crisp->data)[i] * full[zones[i]] + sheen, own = lit + (seen - lit) * given;
        const float   white = ink_max (ink_max (own[0], own[1]), ink_max (own[2], 1));

        ((InkFour *) parted->data)[i] = (InkFour) {
          ink_srgb_look_up (curve, own[0] / white), ink_srgb_look_up (curve, own[1] / white),
          ink_srgb_look_up (curve, own[2] / white),
          ink_mix (powf (light, 1 / 2.2f), 1,
                   ink_max (given, light > 1 ? ink_smoothstep (SHINING, SHINING / 3, luminance_of (seen)) : 0))
        };
        casts->data[4 * i + 3] = ink_max (
            given, ink_smoothstep (2 * DARK_ALBEDO, DARK_ALBEDO, luminance_of (((InkFour *) albedo->data)[i])) *
                       ! scene->exact);
        for (int c = 0; c < 3; c++)
          casts->data[4 * i + c] =
              (1 - given) *
              ink_clamp (ink_srgb_look_up (curve, seen[c] / (light * white + 1e-6f)) -
                             ink_srgb_look_up (curve, (albedo->data[4 * i + c] * full[zones[i]] + sheen) / white),
                         -MOST_CAST, MOST_CAST);
        if (scene->albedo && ! scene->exact && finishes[i] == INK_OBJECT_SOLID && zones[i] == INK_ZONE_SUBJECT)
          finishes[i] = mirror > 0.5f && ink_rgb_max (ink_rgb_at (parted->data + 4 * i)) < GLOWING ? INK_OBJECT_METAL
                                                                                                   : INK_OBJECT_SOLID;
      }
  ink_grid_blur (grid, casts, CAST * unit, job);
  if (scene->albedo && ! scene->exact)
    find_gloss (&work, subject, finishes);

  return parted;
}
