#include "sources/passes/ink-position.h"

#include "base/ink-linear.h"
#include "base/ink-survey.h"

#define UNKNOWNS 11

typedef struct
{
  InkVec3 at;   /* From the points' center, in units of their spread. */
  InkVec  seen; /* From the picture's center, in widths, y up. */
} Sighting;

/* A point appears at ((across . at + shift.x) / d, (up . at + shift.y) / d), with d = away . at + 1. */
typedef struct
{
  InkVec3 center, across, up, away;
  InkVec  shift;
  double  spread, misfit;
} Projection;

static gboolean
is_place (const float *pixel)
{
  const float size = fabsf (pixel[0]) + fabsf (pixel[1]) + fabsf (pixel[2]);

  return size > 0 && size < 1e8f;
}

static GArray *
gather (const InkPlane *positions, Projection *projection)
{
  GArray            *sightings = g_array_new (FALSE, FALSE, sizeof (Sighting));
  const int          step      = ink_survey_step (positions->width, positions->height, 3000);
  g_autoptr (GArray) distances = ink_survey_new ();

  for (int y = 0; y < positions->height; y += step)
    for (int x = 0; x < positions->width; x += step)
      if (is_place (ink_plane_at (positions, x, y)))
        {
          const Sighting sighting = { ink_vec3_at (ink_plane_at (positions, x, y)),
                                      { (x + 0.5f) / positions->width - 0.5f,
                                        (positions->height / 2.0f - y - 0.5f) / positions->width } };

          g_array_append_val (sightings, sighting);
          projection->center =
              ink_vec3_step (projection->center, ink_vec3_sub (sighting.at, projection->center), 1.0 / sightings->len);
        }
  for (guint i = 0; i < sightings->len; i++)
    {
      InkVec3 *at = &g_array_index (sightings, Sighting, i).at;

      *at = ink_vec3_sub (*at, projection->center);
      ink_survey_add (distances, ink_vec3_length (*at));
    }
  projection->spread = ink_survey_quantile (distances, 0.5f, 1) + 1e-20;
  for (guint i = 0; i < sightings->len; i++)
    g_array_index (sightings, Sighting, i).at =
        ink_vec3_scale (g_array_index (sightings, Sighting, i).at, 1 / projection->spread);
  return sightings;
}

static double
miss (const Projection *projection, const Sighting *sighting)
{
  const double d = ink_vec3_dot (projection->away, sighting->at) + 1;

  return hypot ((ink_vec3_dot (projection->across, sighting->at) + projection->shift.x) / d - sighting->seen.x,
                (ink_vec3_dot (projection->up, sighting->at) + projection->shift.y) / d - sighting->seen.y);
}

/* The direct linear transform, repeated so that the points that anti-aliasing has mixed lose their say. */
static Projection
fit_projection (const InkPlane *positions)
{
  Projection         projection = { .misfit = 1 };
  g_autoptr (GArray) sightings  = gather (positions, &projection);

  for (int round = 0; round < 6 && sightings->len >= 2 * UNKNOWNS; round++)
    {
      double             sums[UNKNOWNS][UNKNOWNS + 1] = { 0 };
      g_autoptr (GArray) misses                       = ink_survey_new ();

      for (guint i = 0; i < 2 * sightings->len; i++)
        {
          const Sighting *sighting         = &g_array_index (sightings, Sighting, i / 2);
          const InkVec3   p                = sighting->at;
          const double    seen             = i % 2 ? sighting->seen.y : sighting->seen.x,
                       off                 = round ? miss (&projection, sighting) / (3 * projection.misfit + 1e-6) : 0;
          const double weight              = 1 / ((1 + ink_vec3_dot (p, p)) * (1 + off * off) * (1 + off * off));
          double       terms[UNKNOWNS + 1] = { [8] = -seen * p.x, -seen * p.y, -seen * p.z, seen };

          memcpy (terms + 4 * (i % 2), (double[]) { p.x, p.y, p.z, 1 }, 4 * sizeof (double));
          for (int row = 0; row < UNKNOWNS && isfinite (weight); row++)
            for (int k = 0; k <= UNKNOWNS; k++)
              sums[row][k] += weight * terms[row] * terms[k];
        }
      /* A flat scene leaves some unknowns open; they stay near zero. */
      for (int row = 0; row < UNKNOWNS; row++)
        sums[row][row] += 1e-7;
      ink_solve (sums[0], UNKNOWNS);
      projection.across = (InkVec3) { sums[0][UNKNOWNS], sums[1][UNKNOWNS], sums[2][UNKNOWNS] };
      projection.up     = (InkVec3) { sums[4][UNKNOWNS], sums[5][UNKNOWNS], sums[6][UNKNOWNS] };
      projection.away   = (InkVec3) { sums[8][UNKNOWNS], sums[9][UNKNOWNS], sums[10][UNKNOWNS] };
      projection.shift  = (InkVec) { sums[3][UNKNOWNS], sums[7][UNKNOWNS] };
      for (guint i = 0; i < sightings->len; i++)
        ink_survey_add (misses, ink_min (miss (&projection, &g_array_index (sightings, Sighting, i)), 1));
      projection.misfit = ink_survey_quantile (misses, 0.5f, 1);
    }
  return projection;
}

gboolean
ink_position_is_likely (const InkPlane *plane)
{
  return plane->channels == 3 && fit_projection (plane).misfit < 0.002;
}

InkPlane *
ink_position_to_depth (const InkPlane *positions, const InkJob *job)
{
  const Projection projection  = fit_projection (positions);
  const double     convergence = sqrt (ink_vec3_dot (projection.away, projection.away));
  /* An orthographic camera is at no distance in particular. It looks square to both its axes, in a right-handed world.
   */
  const gboolean orthographic = convergence < 2e-3;
  const InkVec3  forward =
      ink_vec3_unit (orthographic ? ink_vec3_cross (projection.up, projection.across) : projection.away);
  const double distance = projection.spread * (orthographic ? 100 : 1 / convergence);
  InkPlane    *depth    = ink_plane_new (positions->width, positions->height, 1);

  INK_PARALLEL_FOR (job, y, depth->height)
    for (int x = 0; x < depth->width; x++)
      {
        const float *pixel = ink_plane_at (positions, x, y);
        const double z     = distance + ink_vec3_dot (forward, ink_vec3_sub (ink_vec3_at (pixel), projection.center));

        *ink_plane_at (depth, x, y) = is_place (pixel) && z > 0 ? (float) z : INFINITY;
      }
  return depth;
}
