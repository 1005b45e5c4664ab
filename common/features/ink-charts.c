#include "features/ink-charts.h"

#include "base/ink-memory.h"
#include "base/ink-noise.h"
#include "base/ink-survey.h"
#include "scene/ink-centers.h"

enum
{
  BY_UV,
  BY_PLACE,
  BY_POSITION /* And one more for each further axis. */
};

typedef struct
{
  GArray *ratios; /* Of v's slope to u's, where both are sound. */
  guint   tried;
  float   scale; /* Of u; or 0 if the UVs are of no use. */
} Verdict;

static InkVec3
change_of (const InkScene *scene, const InkPlane *plane, InkVec at, InkVec way)
{
  const InkVec3  own      = ink_vec3_at (ink_plane_under (plane, at));
  const InkVec3  ahead    = ink_vec3_sub (ink_vec3_at (ink_plane_under (plane, ink_vec_add (at, way))), own);
  const InkVec3  behind   = ink_vec3_sub (own, ink_vec3_at (ink_plane_under (plane, ink_vec_sub (at, way))));
  const gboolean is_last  = at.x + way.x >= scene->width || at.y + way.y >= scene->height,
                 is_first = at.x < way.x || at.y < way.y;

  return is_first || (! is_last && ink_vec3_dot (ahead, ahead) < ink_vec3_dot (behind, behind)) ? ahead : behind;
}

static void
free_verdict (gpointer verdict)
{
  g_array_unref (((Verdict *) verdict)->ratios);
  g_free (verdict);
}

/* UVs are of no use if they are missing, or too coarse to change from pixel to pixel. */
static GHashTable *
judge_uvs (const InkScene *scene)
{
  GHashTable    *verdicts = g_hash_table_new_full (NULL, NULL, NULL, free_verdict);
  const int      step     = ink_survey_step (scene->width, scene->height, 30000);
  GHashTableIter each;
  gpointer       object, data;

  for (int y = 0; scene->uv && y < scene->height; y += step)
    for (int x = 0; x < scene->width; x += step)
      {
        const InkVec  at     = { x + 0.5f, y + 0.5f };
        const InkVec3 across = change_of (scene, scene->uv, at, (InkVec) { 1, 0 }),
                      down   = change_of (scene, scene->uv, at, (InkVec) { 0, 1 });
        const double u = hypot (across.x, down.x), v = hypot (across.y, down.y);
        Verdict     *verdict = g_hash_table_lookup (verdicts, GUINT_TO_POINTER (ink_scene_object (scene, at)));

        if (! verdict)
          {
            verdict = g_memdup2 (&(Verdict) { ink_survey_new () }, sizeof (Verdict));
            g_hash_table_insert (verdicts, GUINT_TO_POINTER (ink_scene_object (scene, at)), verdict);
          }
        verdict->tried++;
        if (fabs (across.x * down.y - across.y * down.x) > 0.05 * u * v && isfinite (v / u))
          ink_survey_add (verdict->ratios, v / u);
      }
  for (g_hash_table_iter_init (&each, verdicts); g_hash_table_iter_next (&each, &object, &data);)
    {
      Verdict    *verdict = data;
      const float scale =
          exp2f (roundf (log2f (ink_clamp (ink_survey_quantile (verdict->ratios, 0.5f, 1), 1e-3f, 1e3f))));

      verdict->scale = ink_shot_settle (scene->shot, "scale of u", GPOINTER_TO_UINT (object),
                                        verdict->ratios->len > 0.75f * verdict->tried ? scale : 0);
    }
  return verdicts;
}

/* Walls have the height as v, so that lines along u are level. */
static InkChart
chart_of_position (const InkScene *scene, InkVec at, guint32 object, int reach)
{
  const InkVec3 own    = ink_vec3_at (ink_plane_under (scene->position, at));
  const InkVec3 normal = ink_vec3_unit (ink_vec3_cross (change_of (scene, scene->position, at, (InkVec) { reach, 0 }),
                                                        change_of (scene, scene->position, at, (InkVec) { 0, reach })));
  const int     axis   = fabs (normal.z) > 0.85 ? 2 : fabs (normal.y) > 0.93 * fabs (normal.x);

  return (InkChart) { { axis ? own.x : own.y, axis == 2 ? own.y : own.z }, .object = object, BY_POSITION + axis };
}

static InkChart
chart_at (const InkScene *scene, GHashTable *verdicts, InkVec at, int step)
{
  const guint32  object     = ink_scene_object (scene, at);
  const Verdict *verdict    = g_hash_table_lookup (verdicts, GUINT_TO_POINTER (object));
  const gboolean is_surface = *ink_plane_under (scene->depth.nearness, at) > 0;
  const InkVec   beside     = ink_vec_sub (at, ink_centers_get (scene->centers, object));

  if (is_surface && verdict && verdict->scale > 0)
    return (InkChart) { { verdict->scale * ink_plane_under (scene->uv, at)[0], ink_plane_under (scene->uv, at)[1] },
                        .object = object,
                        BY_UV };
  if (is_surface && scene->position)
    return chart_of_position (scene, at, object, step);

  /* The ground is drawn level, and other things at a slant. */
  return (InkChart) { beside.x == at.x ? at : ink_vec_turn (beside, 0.7f), .object = object, BY_PLACE };
}

/* The lesser of the two differences, since the greater may be a seam. */
static float
slope_at (const InkCharts *charts, int column, int row, int axis, int coordinate)
{
  const InkChart *own      = &charts->cells[row * charts->width + column];
  float           sides[2] = { NAN, NAN };

  for (int side = 0; side < 2; side++)
    {
      const int       next  = (axis ? row : column) + 2 * side - 1;
      const InkChart *other = next >= 0 && next < (axis ? charts->height : charts->width)
                                  ? own + (2 * side - 1) * (axis ? charts->width : 1)
                                  : NULL;

      if (other && other->object == own->object && other->side == own->side)
        sides[side] = (2 * side - 1) * (coordinate ? other->value.y - own->value.y : other->value.x - own->value.x) /
                      charts->step;
    }

  const float lesser = isnan (sides[0]) || fabsf (sides[1]) < fabsf (sides[0]) ? sides[1] : sides[0];

  return fabsf (sides[0] - sides[1]) < fabsf (lesser) ? (sides[0] + sides[1]) / 2 : lesser;
}

InkCharts *
ink_charts_new (const InkScene *scene, float unit, const InkJob *job)
{
  const int step = (int) ink_clamp (2 * unit + 0.3f, 1, 16), width = (scene->width - 1) / step + 1,
            height                = (scene->height - 1) / step + 1;
  g_autoptr (GHashTable) verdicts = judge_uvs (scene);
  InkCharts             *charts =
      g_memdup2 (&(InkCharts) { step, width, height, ink_alloc_large ((gsize) width * height, sizeof (InkChart)) },
                 sizeof (InkCharts));

  INK_PARALLEL_FOR (job, row, height)
    for (int cell = row * width; cell < (row + 1) * width; cell++)
      charts->cells[cell] = chart_at (scene, verdicts, ink_charts_place (charts, cell), step);
  INK_PARALLEL_FOR (job, row, height)
    for (int i = 0; i < 2 * width; i++)
      {
        const InkVec slope = { slope_at (charts, i / 2, row, 0, i % 2), slope_at (charts, i / 2, row, 1, i % 2) };
        const InkVec value = charts->cells[row * width + i / 2].value;

        /* Beyond this, a float cannot tell the lattice's lines apart. */
        if (ink_vec_length (slope) < 1e15f && fabsf (i % 2 ? value.y : value.x) < 1e6f * ink_vec_length (slope))
          charts->cells[row * width + i / 2].slopes[i % 2] = slope;
      }
  return charts;
}

/* As the surface comes nearer, one octave gives way to the next. */
float
ink_charts_noise (const InkCharts *charts, guint32 seed, InkVec at, float cell)
{
  const int index = (int) ink_clamp (at.y / charts->step + 0.5f, 0, charts->height - 1) * charts->width +
                    (int) ink_clamp (at.x / charts->step + 0.5f, 0, charts->width - 1);
  const InkChart *chart  = &charts->cells[index];
  const InkVec    offset = ink_vec_sub (at, ink_charts_place (charts, index)), *slopes = chart->slopes;
  const InkVec    value = { chart->value.x + ink_vec_dot (slopes[0], offset),
                            chart->value.y + ink_vec_dot (slopes[1], offset) };
  const float     pace  = (ink_vec_dot (slopes[0], slopes[0]) + ink_vec_dot (slopes[1], slopes[1])) / 2;

  if (! (pace > 1e-30f))
    return ink_noise_slanted (seed, at.x / cell, at.y / cell);

  const float  level  = ink_log (pace * cell * cell) / (2 * (float) G_LN2);
  const int    octave = ink_floor (level);
  const float  share = ink_smoothstep (0.2f, 0.8f, level - octave), scale = ldexpf (1, -octave);
  const InkVec place = { ink_clamp (value.x * scale, -1e8f, 1e8f), ink_clamp (value.y * scale, -1e8f, 1e8f) };

  /* Where the chart is stretched, the noise would be a grain like wood's. */
  return ink_smoothstep (0.15f, 0.6f, fabsf (ink_vec_cross (slopes[0], slopes[1])) / pace) *
         ink_mix (ink_noise_slanted (seed + octave, place.x, place.y),
                  ink_noise_slanted (seed + octave + 1, place.x / 2, place.y / 2), share) /
         sqrtf (1 - 2 * share * (1 - share));
}

void
ink_charts_free (InkCharts *charts)
{
  g_free (charts->cells);
  g_free (charts);
}
