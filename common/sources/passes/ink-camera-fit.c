#include "sources/passes/ink-camera-fit.h"

#include "base/ink-survey.h"

#define MOST_IN_BIN 14
#define BINS 12

/* Nearness to the left and right of a pixel, above and below it; and the normal there. */
typedef struct
{
  InkVec  at; /* From the picture's center, y up. */
  float   nearness[4];
  InkVec3 normal;
} Sample;

typedef struct
{
  GArray         *samples;
  const InkDepth *depth;
  float           reach;   /* From a sample's pixel to each of the four. */
  double          typical; /* Nearness. */
} Evidence;

/* Logarithms: of the focal length, or for an orthographic camera of the pixels in a unit of depth; and of how much
 * farther away the scene is than the depth pass was taken to say. */
typedef struct
{
  gboolean  orthographic;
  double    size, offset;
  double    misfit;
  InkMatrix to_view;
} Trial;

static const int ways[4][2] = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } };

/* Only a smooth patch says anything, and only where the file's steps are small beside its slope. */
static gboolean
take_sample (Sample *sample, const InkDepth *depth, const InkPlane *normals, int x, int y, int reach)
{
  const float   own = *ink_plane_at (depth->nearness, x, y), doubt = *ink_plane_at (depth->doubt, x, y);
  const InkVec3 middle = ink_vec3_at (ink_plane_at (normals, x, y));
  const float  *w      = sample->nearness;

  *sample = (Sample) { { x + 0.5f - normals->width / 2.0f, normals->height / 2.0f - y - 0.5f },
                       .normal = ink_vec3_scale (middle, 2) };
  for (int k = 0; k < 4; k++)
    {
      const InkVec3 normal = ink_vec3_at (ink_plane_at (normals, x + reach * ways[k][0], y + reach * ways[k][1]));

      sample->nearness[k] = *ink_plane_at (depth->nearness, x + reach * ways[k][0], y + reach * ways[k][1]);
      sample->normal      = ink_vec3_step (sample->normal, normal, 1);
      if (sample->nearness[k] == 0 || ink_vec3_dot (normal, middle) < 0.96)
        return FALSE;
    }
  sample->normal = ink_vec3_unit (sample->normal);

  const float across = 2 * reach * own / depth->focal;

  return doubt < 0.3f * across && fabsf (w[0] + w[1] - 2 * own) + fabsf (w[2] + w[3] - 2 * own) <
                                      0.3f * across + 0.1f * (fabsf (w[1] - w[0]) + fabsf (w[3] - w[2])) + 2 * doubt;
}

/* A floor would outvote all else, so each direction of normal gets only so many samples. */
static Evidence
gather (const InkDepth *depth, const InkPlane *normals, int reach)
{
  Evidence           evidence   = { g_array_new (FALSE, FALSE, sizeof (Sample)), depth, reach };
  g_autoptr (GArray) nearnesses = ink_survey_new ();
  const gint64       columns = normals->width - 2 * reach, count = columns * (normals->height - 2 * reach);
  guint8             filled[BINS][BINS][BINS] = { 0 };

  for (gint64 i = 0; columns > 0 && i < MIN (count, 40000) && evidence.samples->len < 1500; i++)
    {
      const gint64 pixel = i * 1000003 % count;
      Sample       sample;

      if (! take_sample (&sample, depth, normals, reach + pixel % columns, reach + pixel / columns, reach))
        continue;

      guint8 *bin = &filled[(int) ((sample.normal.x + 1) * 0.499 * BINS)][(int) ((sample.normal.y + 1) * 0.499 * BINS)]
                           [(int) ((sample.normal.z + 1) * 0.499 * BINS)];

      if (*bin < (i < 600 ? 200 : MOST_IN_BIN))
        {
          ++*bin;
          g_array_append_val (evidence.samples, sample);
          ink_survey_add (nearnesses, sample.nearness[0]);
        }
    }
  evidence.typical = ink_survey_quantile (nearnesses, 0.5f, 1);
  return evidence;
}

static InkVec3
normal_in_view (const Evidence *evidence, const Trial *trial, double size, double shift, const Sample *sample)
{
  const gboolean inverse = ink_depth_is_inverse (evidence->depth->encoding);
  const double   radial  = evidence->depth->radial_focal;
  InkVec3        points[4];

  for (int k = 0; k < 4; k++)
    {
      const double x = sample->at.x + evidence->reach * ways[k][0], y = sample->at.y - evidence->reach * ways[k][1],
                   w = sample->nearness[k] / evidence->typical;

      if (trial->orthographic)
        {
          points[k] = (InkVec3) { x, y, size * (inverse ? w : -1 / w) };
          continue;
        }

      const double stored = radial > 0 ? sqrt (1 + (x * x + y * y) / (radial * radial)) / w : 1 / w;
      const double z =
          (inverse ? 1 / (w + shift) : stored + shift) / (radial > 0 ? sqrt (1 + (x * x + y * y) / (size * size)) : 1);

      points[k] = (InkVec3) { x * z / size, y * z / size, -z };
    }
  return ink_vec3_unit (ink_vec3_cross (ink_vec3_sub (points[1], points[0]), ink_vec3_sub (points[2], points[3])));
}

/* Finds the trial's best rotation (Wahba's problem, reweighted against outliers) and how badly that still fits. */
static void
judge (const Evidence *evidence, Trial *trial)
{
  const guint         count   = evidence->samples->len;
  const Sample       *samples = (const Sample *) evidence->samples->data;
  g_autofree InkVec3 *seen    = g_new0 (InkVec3, count);
  g_autofree double  *misses  = g_new0 (double, count);

  for (guint i = 0; i < count; i++)
    seen[i] = normal_in_view (evidence, trial, exp (trial->size), expm1 (trial->offset), &samples[i]);
  for (int round = 0; round < 3; round++)
    {
      /* If all normals are alike, the turn about them is open, and the camera is taken to be level. */
      InkMatrix sums = { { { 1e-4, 0, 0 }, { 0, 0.7e-4, 0.7e-4 }, { 0, -0.7e-4, 0.7e-4 } } };

      for (guint i = 0; i < count; i++)
        {
          const double weight = 1 / (1 + misses[i] / (round == 1 ? 0.01 : 0.001));

          sums.row[0] = ink_vec3_step (sums.row[0], samples[i].normal, weight * seen[i].x);
          sums.row[1] = ink_vec3_step (sums.row[1], samples[i].normal, weight * seen[i].y);
          sums.row[2] = ink_vec3_step (sums.row[2], samples[i].normal, weight * seen[i].z);
        }
      trial->to_view = ink_matrix_orthogonalize (sums);
      trial->misfit  = 0;
      for (guint i = 0; i < count; i++)
        {
          misses[i] = MAX (2 - 2 * ink_vec3_dot (ink_matrix_apply (&trial->to_view, samples[i].normal), seen[i]), 0);
          trial->misfit += sqrt (misses[i] + 1e-5) / count;
        }
    }
  if (! isfinite (trial->misfit))
    trial->misfit = 2;
}

static gboolean
try_step (const Evidence *evidence, Trial *best, double size, double offset)
{
  Trial trial = { best->orthographic, best->size + size, best->offset + offset };

  judge (evidence, &trial);
  if (trial.misfit >= best->misfit)
    return FALSE;
  *best = trial;
  return TRUE;
}

/* A pattern search. A longer lens and a greater distance look much alike, so it also steps along both at once. */
static Trial
search (const Evidence *evidence, Trial best, gboolean size_is_free, gboolean offset_is_free)
{
  static const int moves[][2] = { { 1, 0 }, { -1, 0 }, { 1, 1 }, { -1, -1 }, { 0, 1 }, { 0, -1 } };
  int              steps      = 0;

  judge (evidence, &best);
  for (int halving = 0; halving < 8; halving++)
    for (gboolean moved = TRUE; moved && steps < 60; steps++)
      {
        moved = FALSE;
        for (gsize i = 0; i < G_N_ELEMENTS (moves) && ! moved; i++)
          if ((size_is_free || ! moves[i][0]) && (offset_is_free || ! moves[i][1]))
            moved =
                try_step (evidence, &best, ldexp (0.7 * moves[i][0], -halving), ldexp (0.7 * moves[i][1], -halving));
      }
  return best;
}

static Trial
fit (const Evidence *evidence, InkLens lens, double focal)
{
  const InkDepthEncoding encoding = evidence->depth->encoding;
  const gboolean         true_distances =
      encoding == INK_DEPTH_PLANAR || encoding == INK_DEPTH_RADIAL || encoding == INK_DEPTH_POSITION;
  Trial flat = { TRUE, logf (evidence->depth->focal), .misfit = 3 },
        deep = { FALSE, log (lens.focal_length > 0 ? focal : evidence->depth->focal), .misfit = 3 };

  if (lens.projection != INK_PROJECTION_ORTHOGRAPHIC)
    deep = search (evidence, deep, lens.focal_length == 0, ! true_distances);
  if (lens.projection == INK_PROJECTION_ORTHOGRAPHIC ||
      (lens.projection == INK_PROJECTION_AUTO && lens.focal_length == 0))
    flat = search (evidence, flat, TRUE, FALSE);
  /* A very long lens imitates an orthographic camera, so that wins a tie. */
  return flat.misfit < 1.02 * deep.misfit ? flat : deep;
}

static InkMatrix
matrix_of (InkNormalEncoding encoding)
{
  if (encoding == INK_NORMAL_WORLD)
    return (InkMatrix) { { { 1, 0, 0 }, { 0, 0, 1 }, { 0, -1, 0 } } };
  return (InkMatrix) {
    { { 1, 0, 0 }, { 0, encoding == INK_NORMAL_CAMERA ? 1 : -1, 0 }, { 0, 0, encoding == INK_NORMAL_PER_RAY ? -1 : 1 } }
  };
}

static InkNormalEncoding
encoding_of (const InkMatrix *to_view)
{
  for (InkNormalEncoding encoding = INK_NORMAL_CAMERA; encoding <= INK_NORMAL_PER_RAY; encoding++)
    {
      const InkMatrix own = matrix_of (encoding);

      if (ink_vec3_dot (own.row[0], to_view->row[0]) + ink_vec3_dot (own.row[1], to_view->row[1]) +
              ink_vec3_dot (own.row[2], to_view->row[2]) >
          2.996)
        return encoding;
    }
  return INK_NORMAL_WORLD;
}

/* Without depth: in camera space nearly all normals face the viewer; and since most things bulge, their green rises
 * toward the top unless it is flipped. */
static InkNormalEncoding
guess_encoding (const InkPlane *normals)
{
  const int step   = ink_survey_step (normals->width, normals->height, 20000);
  int       toward = 0, away = 0, bulge = 0;

  for (int y = 0; y + step < normals->height; y += step)
    for (int x = 0; x + step < normals->width; x += step)
      {
        const float *own    = ink_plane_at (normals, x, y);
        const float  turn_x = ink_plane_at (normals, x + step, y)[0] - own[0],
                    turn_y  = own[1] - ink_plane_at (normals, x, y + step)[1];

        toward += own[2] > 0.35f && own[2] < 1;
        away += own[2] < -0.35f;
        if (fabsf (turn_x) < 0.3f && fabsf (turn_y) < 0.3f && fabsf (turn_x * turn_y) > 1e-5f)
          bulge += turn_x * turn_y > 0 ? 1 : -1;
      }
  if (away > 30 * toward)
    return INK_NORMAL_PER_RAY;
  return away * 300 > toward ? INK_NORMAL_WORLD : bulge < 0 ? INK_NORMAL_FLIPPED : INK_NORMAL_CAMERA;
}

/* Without depth: most things bulge, so their normals turn to the camera's right from one pixel to the next, and to its
 * top from one row to that above. Where all is flat, the camera is taken to look a little down on the mean normal. */
static InkMatrix
guess_rotation (const InkPlane *normals)
{
  const int step     = ink_survey_step (normals->width, normals->height, 40000);
  InkVec3   turns[2] = { 0 }, mean = { 0, -1e-3, 0 };

  for (int y = step; y < normals->height; y += step)
    for (int x = 0; x + step < normals->width; x += step)
      for (int axis = 0; axis < 2; axis++)
        {
          const InkVec3 own = ink_vec3_at (ink_plane_at (normals, x, y));
          const InkVec3 turn =
              ink_vec3_sub (ink_vec3_at (ink_plane_at (normals, x + step * ! axis, y - step * axis)), own);

          mean = ink_vec3_step (mean, own, 1);
          if (ink_vec3_dot (turn, turn) < 0.1)
            turns[axis] = ink_vec3_step (turns[axis], turn, 1);
        }

  const InkVec3 back  = ink_vec3_unit ((InkVec3) { mean.x, mean.y, 0 });
  const InkVec3 right = ink_vec3_unit (ink_vec3_step (turns[0], (InkVec3) { -back.y, back.x, 0 }, 0.5));
  const InkVec3 up = ink_vec3_unit (ink_vec3_step (turns[1], ink_vec3_step ((InkVec3) { 0, 0, 1 }, back, -0.36), 0.5));
  const InkVec3 toward = ink_vec3_cross (right, up);

  if (ink_vec3_dot (toward, toward) < 0.1)
    return matrix_of (INK_NORMAL_WORLD);
  return ink_matrix_orthogonalize (
      (InkMatrix) { { right, up, ink_vec3_scale (toward, ink_vec3_dot (toward, mean) < 0 ? -1 : 1) } });
}

InkCamera
ink_camera_fit (const InkDepth *depth, const InkPlane *normals, InkLens lens, InkNormalEncoding encoding)
{
  InkCamera camera = { FALSE, lens.projection == INK_PROJECTION_ORTHOGRAPHIC,
                       ink_lens_focal (lens, normals->width, normals->height), encoding };

  /* Coarse depth shows its slopes only over a longer reach. */
  for (int reach = MAX (1, MIN (normals->width, normals->height) / 270);
       depth && ! camera.fitted && reach <= MIN (normals->width, normals->height) / 24 + 1; reach *= 2)
    {
      const Evidence evidence = gather (depth, normals, reach + depth->softness);
      const Trial    best = evidence.samples->len >= 40 ? fit (&evidence, lens, camera.focal) : (Trial) { .misfit = 2 };

      if (best.misfit < 0.2)
        camera = (InkCamera) { TRUE, best.orthographic, best.orthographic ? camera.focal : exp (best.size),
                               encoding ? encoding : encoding_of (&best.to_view), best.to_view };
      g_array_unref (evidence.samples);
    }
  if (! camera.encoding)
    camera.encoding = guess_encoding (normals);
  if (camera.encoding != INK_NORMAL_WORLD)
    camera.to_view = matrix_of (camera.encoding);
  else if (! camera.fitted)
    camera.to_view = guess_rotation (normals);
  return camera;
}
