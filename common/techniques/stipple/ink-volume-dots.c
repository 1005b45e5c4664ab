/* A tile of blue noise is projected onto each quad along the axis that is nearest to its normal. That gives each voxel
 * of the surface a fixed, ordered list of dots, which is evenly spread also across voxels; it shows the first N. */
#include "techniques/stipple/ink-volume-dots.h"

#include "base/ink-blue-noise.h"
#include "base/ink-random.h"
#include "drawing/ink-repel.h"
#include "techniques/stipple/ink-factors.h"

#define CHUNK 2048
#define ROUNDS 4
#define MOST_INNER_VOXELS 400000

/* How much wider a dot is in full shade. */
#define SWELL 0.55f

/* A scan around its structures has this share of its darkness, and a structure's cut face that of the structure's. */
#define FAINT 0.3f
#define CUT_STRUCTURE 1.35f

/* The share of its darkness that a structure has even in full light, so that its ink is seen all over it. */
#define TINT 0.48f

typedef struct
{
  const InkFrame           *frame;
  const InkStipplingParams *params;
  const InkVolumeView      *view;
  const InkCoat            *coat;
  const InkBlueNoise       *noise;
  InkVec3                   light;
  float                    *factors; /* For each spot. */
  float                     darkness;
  float                     dense;     /* The field's value that is darkest on a cut. */
  gboolean                  has_dense; /* There is a tissue that is denser than the window's. */
  float                     finest;    /* A dot's width. */
  float                     cell;      /* Of the noise, in voxels. */
  int                       stride;    /* Between the inner voxels that stand for the others. */
  float                     strength;  /* The share of the paper that T = 1 covers. */
} Work;

static float
width_for (const Work *work, float coverage)
{
  return work->finest * (0.88f + SWELL * coverage);
}

/* For each square pixel. In the dark they overlap, so more are needed. */
static float
dots_for (const Work *work, float coverage)
{
  return coverage * (1 + 0.6f * coverage * coverage * coverage) /
         (INK_PI / 4 * ink_square (width_for (work, coverage)));
}

static float
factor_of (const Work *work, const InkSpot *spot)
{
  const InkVolumeView *view = work->view;

  return ink_factors (work->params, spot, (2 * spot->near - view->front - view->back) / (view->front - view->back + 1),
                      work->light);
}

/* A face where the scan ends is shaded as any other. */
static float
factor_at_corner (const Work *work, const InkQuad *quad, int corner)
{
  if (! quad->cut)
    return work->factors[quad->corners[corner]];

  const InkVec3 normal =
      ink_matrix_apply (&work->view->eye.to_view, work->coat->shell->cuts.planes[quad->cut - 1].normal);

  return factor_of (work, &(InkSpot) { .near   = ink_coat_spot (work->coat, quad, corner)->near,
                                       .normal = { normal.x, normal.y, normal.z },
                                       1,
                                       1,
                                       1 });
}

/* A cut shows the scan's values, as a slice does. */
static float
coverage_at_corner (const Work *work, const InkQuad *quad, int corner)
{
  const InkProbe *probe = &work->coat->shell->probe;

  if (! quad->cut)
    return ink_saturate (ink_mix (work->strength * factor_at_corner (work, quad, corner), work->darkness,
                                  work->view->structure ? TINT : 0));

  if (work->view->structure)
    return ink_saturate (CUT_STRUCTURE * work->darkness);

  const float level   = ink_probe_level (probe),
              value   = ink_field_value (probe->field, ink_vec3_at (ink_coat_spot (work->coat, quad, corner)->at));
  const float density = ink_square (ink_saturate ((value - level) / (work->dense - level)));

  return ink_saturate (quad->cut > INK_SCAN_SIDES ? work->darkness * (0.3f + 3 * density)
                                                  : work->strength * factor_at_corner (work, quad, corner) +
                                                        0.6f * work->darkness * work->has_dense * ink_square (density));
}

/* In the picture; negative if it faces away. */
static float
area_of (const Work *work, const InkQuad *quad)
{
  const InkCoat *coat = work->coat;

  return (quad->reversed ? 0.5f : -0.5f) *
         ink_vec_cross (ink_vec_sub (ink_coat_spot (coat, quad, 2)->seen, ink_coat_spot (coat, quad, 0)->seen),
                        ink_vec_sub (ink_coat_spot (coat, quad, 3)->seen, ink_coat_spot (coat, quad, 1)->seen));
}

/* How much nearer a point of the quad is tried, lest its own surface hide it. One that faces away is behind that. */
static float
lift_of (const Work *work, float area)
{
  const float facing = ink_min (area / ink_square (work->view->eye.focal), 1);

  return area > 0 ? 0.6f + ink_volume_view_pixel (work->view) * ink_min (0.6f / facing, 5) : -0.05f;
}

static gboolean
is_in_picture (const Work *work, InkVec at)
{
  return at.x >= 0 && at.y >= 0 && at.x < work->view->eye.width && at.y < work->view->eye.height;
}

/* A dot that sticks out of the outline would make that look frayed. */
static gboolean
is_within_outline (const Work *work, InkVec at)
{
  for (int k = 0; work->params->curves && k < 4; k++)
    if (*ink_coat_nears (work->view, work->coat, ink_vec_step (at, ink_vec_way (k), 0.6f * work->finest)) == 0)
      return FALSE;
  return is_in_picture (work, at);
}

/* Until the end, a dot's width holds its near, and its pressure the coverage. */
static void
sow_triangle (InkMarks *marks, const Work *work, const InkSpot *const corners[3], const float coverages[3], int side,
              float lift)
{
  const int     u = (side + 1) % 3, v = (side + 2) % 3;
  const guint32 seed = ink_hash (work->frame->seed, side + 6 * (work->coat - work->view->coats));
  InkVec        flat[3];

  for (int k = 0; k < 3; k++)
    flat[k] =
        (InkVec) { corners[k]->at[u] / work->cell + (seed & 63), corners[k]->at[v] / work->cell + (seed >> 8 & 63) };

  const InkVec one = ink_vec_sub (flat[1], flat[0]), other = ink_vec_sub (flat[2], flat[0]);
  const float  area        = ink_vec_cross (one, other);
  const float  seen        = ink_vec_cross (ink_vec_sub (corners[1]->seen, corners[0]->seen),
                                            ink_vec_sub (corners[2]->seen, corners[0]->seen));
  const float  rank_of_one = fabsf (seen / area) * INK_BLUE_CELLS * INK_BLUE_CELLS / INK_BLUE_POINTS;
  const float  last =
      ink_min (rank_of_one * dots_for (work, ink_max (ink_max (coverages[0], coverages[1]), coverages[2])), 1);
  const int left   = (int) ink_min (ink_min (flat[0].x, flat[1].x), flat[2].x),
            right  = (int) ink_max (ink_max (flat[0].x, flat[1].x), flat[2].x);
  const int top    = (int) ink_min (ink_min (flat[0].y, flat[1].y), flat[2].y),
            bottom = (int) ink_max (ink_max (flat[0].y, flat[1].y), flat[2].y);

  for (int row = top; area != 0 && row <= bottom; row++)
    for (int column = left; column <= right; column++)
      for (const InkBluePoint *point = ink_blue_noise_cell (work->noise, column, row); point->rank < last; point++)
        {
          const InkVec arm = ink_vec_sub ((InkVec) { column + point->at.x, row + point->at.y }, flat[0]);
          const float  s = ink_vec_cross (arm, other) / area, t = ink_vec_cross (one, arm) / area, r = 1 - s - t;

          if (s < 0 || t < 0 || r <= 0)
            continue;

          const InkVec at       = ink_vec_step (ink_vec_step (ink_vec_scale (corners[0]->seen, r), corners[1]->seen, s),
                                                corners[2]->seen, t);
          const float  near     = r * corners[0]->near + s * corners[1]->near + t * corners[2]->near;
          const float  coverage = (r * coverages[0] + s * coverages[1] + t * coverages[2]) *
                                 ink_volume_view_through (work->view, at, near + lift);

          if (point->rank < rank_of_one * dots_for (work, coverage) && is_within_outline (work, at))
            ink_marks_add (
                marks,
                (InkStroke) { .id = ink_hash (ink_hash_cell (seed + (int) corners[0]->at[side % 3], column, row),
                                              point - work->noise->points) },
                &(InkPoint) { at, near, coverage }, 1);
        }
}

/* An axis, or 3 more for its other end. It is taken from the smooth normal, so that seams are few. */
static int
side_of (const Work *work, const InkQuad *quad)
{
  const InkVec3 normal =
      quad->cut ? work->coat->shell->cuts.planes[quad->cut - 1].normal
                : ink_matrix_undo (&work->view->eye.to_view, ink_vec3_at (ink_coat_spot (work->coat, quad, 0)->normal));
  const double parts[] = { normal.x, normal.y, normal.z };
  const int    level   = fabs (parts[1]) > fabs (parts[0]) + 1e-3,
            axis       = fabs (parts[2]) > fabs (parts[level]) + 1e-3 ? 2 : level;

  return axis + 3 * (parts[axis] < 0);
}

static void
sow_quads (InkMarks *marks, guint chunk, gconstpointer data)
{
  const Work *work = data;

  for (guint i = chunk * CHUNK; i < MIN ((chunk + 1) * CHUNK, work->coat->quads->len); i++)
    {
      const InkQuad *quad = &g_array_index (work->coat->quads, InkQuad, i);
      const float    area = area_of (work, quad);
      const InkSpot *spots[4];
      float          coverages[4];

      if (area <= 0 && work->coat->solidity == 1)
        continue;
      for (int k = 0; k < 4; k++)
        {
          spots[k]     = ink_coat_spot (work->coat, quad, k);
          coverages[k] = coverage_at_corner (work, quad, k);
        }

      const int side = side_of (work, quad);

      sow_triangle (marks, work, spots, coverages, side, lift_of (work, area));
      sow_triangle (marks, work, (const InkSpot *[]) { spots[0], spots[2], spots[3] },
                    (float[]) { coverages[0], coverages[2], coverages[3] }, side, lift_of (work, area));
    }
}

static gboolean
is_cut_away (const InkCuts *cuts, InkVec3 at)
{
  for (int i = 0; i < INK_PLANES; i++)
    if (ink_section_beyond (&cuts->planes[i], at) > 0)
      return TRUE;
  return FALSE;
}

/* The voxels of one slice that lie within the surface. Returns the pixels that they cover at strength 1, and if there
 * are @marks, adds their dots: floor (N + u) each, with u hashed from the voxel. */
static double
visit_inner_slice (InkMarks *marks, const Work *work, int slice)
{
  const InkShell *shell  = work->coat->shell;
  const InkField *field  = shell->probe.field;
  const int       stride = work->stride, z = slice * stride;
  const float     weight = work->params->interior * 0.1f * stride * ink_square (stride * work->view->eye.focal);
  double          sum    = 0;

  for (int y = 0; y < field->size[1]; y += stride)
    for (int x = 0; x < field->size[0]; x += stride)
      if (ink_field_row (field, y, z)[x] > shell->probe.high && ! is_cut_away (&shell->cuts, (InkVec3) { x, y, z }))
        {
          const guint32 voxel = ink_hash_cell (ink_hash (work->frame->seed, z), x, y);
          const InkSpot spot  = ink_volume_view_spot (work->view, (InkVec3) { x, y, z },
                                                      ink_shell_voxel_at (shell, (InkVec3) { x, y, z }));
          const float   pixels =
              is_in_picture (work, spot.seen)
                    ? weight * factor_of (work, &spot) * ink_volume_view_through (work->view, spot.seen, spot.near)
                    : 0;
          const int count =
              marks ? (int) (ink_min (pixels * work->strength, ink_square (stride * work->view->eye.focal)) *
                                 dots_for (work, 0.1f) / 0.1f +
                             ink_random (voxel, 0))
                    : 0;

          sum += pixels;
          for (int k = 1; k <= count; k++)
            {
              const guint32 id     = ink_hash (voxel, k);
              const InkVec3 within = { ink_random_signed (id, 0), ink_random_signed (id, 1),
                                       ink_random_signed (id, 2) };
              const InkVec3 at =
                  ink_eye_project (&work->view->eye, ink_vec3_step ((InkVec3) { x, y, z }, within, stride / 2.0));

              ink_marks_add (marks, (InkStroke) { .id = id }, &(InkPoint) { { at.x, at.y }, spot.near, 0.1f }, 1);
            }
        }
  return sum;
}

static int
count_chunks (const Work *work)
{
  return (int) work->coat->quads->len / CHUNK + 1;
}

static int
count_inner_slices (const Work *work)
{
  return work->coat->solidity < 1 && work->params->interior > 0
             ? (work->coat->shell->probe.field->size[2] - 1) / work->stride + 1
             : 0;
}

static void
sow (InkMarks *marks, guint index, gconstpointer data)
{
  if ((int) index < count_chunks (data))
    sow_quads (marks, index, data);
  else
    visit_inner_slice (marks, data, index - count_chunks (data));
}

/* What cuts cover is counted as if it had the mean tone: in @cut. A structure shares its nears, so its own area is
 * counted too. */
static double
weigh_quads (const Work *work, guint chunk, double *cut, double *own)
{
  double sum = 0;

  for (guint i = chunk * CHUNK; i < MIN ((chunk + 1) * CHUNK, work->coat->quads->len); i++)
    {
      const InkQuad *quad = &g_array_index (work->coat->quads, InkQuad, i);
      const InkSpot *spot = ink_coat_spot (work->coat, quad, 0);
      const float    area = area_of (work, quad);
      const float    shown =
          is_in_picture (work, spot->seen)
                 ? fabsf (area) * ink_volume_view_through (work->view, spot->seen, spot->near + lift_of (work, area))
                 : 0;

      *own += area > 0 ? shown : 0;
      if (quad->cut > INK_SCAN_SIDES)
        *cut += area > 0 ? shown : 0;
      else if (area > 0 || work->coat->solidity < 1)
        sum += shown * factor_at_corner (work, quad, 0);
    }
  return sum;
}

/* The strength at which the dots cover the wanted share of all that the coat's outline holds. */
static float
solve_strength (const Work *work)
{
  const InkVolumeView *view   = work->view;
  const int            chunks = count_chunks (work), parts = chunks + count_inner_slices (work);
  g_autofree double   *sums = g_new0 (double, 3 * parts);
  double               ink = 1e-9, cut = 0, own = 0, covered = 0;

  INK_PARALLEL_FOR (work->frame->job, i, parts)
    sums[3 * i] = i < chunks ? weigh_quads (work, i, &sums[3 * i + 1], &sums[3 * i + 2])
                             : visit_inner_slice (NULL, work, i - chunks);
  for (int i = 0; i < parts; i++)
    {
      ink += sums[3 * i];
      cut += sums[3 * i + 1];
      own += sums[3 * i + 2];
    }
  for (gsize i = 0; ! view->structure && i < (gsize) view->columns * view->rows; i++)
    covered += work->coat->nears[i * work->coat->layers] > 0;
  covered = view->structure || view->labeling ? own : covered / ink_square (view->fineness);
  return ink_min (work->darkness * MAX (covered - cut, 0.02 * covered) / ink, 1e4f);
}

typedef struct
{
  const Work     *work;
  const InkPoint *homes;
} Leash;

/* A dot keeps close to its place in the volume, and to its own side of an outline. */
static gboolean
may_move (guint index, const InkPoint *dot, InkVec to, gconstpointer data)
{
  const Leash *leash = data;
  const Work  *work  = leash->work;
  const InkVec home  = leash->homes[index].at;

  const InkVec ahead = ink_vec_step (to, ink_vec_unit (ink_vec_sub (to, home)), 0.8f * work->finest);

  return ink_vec_distance (home, to) < 0.6f * work->params->evenness * dot->width &&
         fabsf (*ink_coat_nears (work->view, work->coat, ahead) - *ink_coat_nears (work->view, work->coat, home)) <
             2 + 3 * dot->width / work->view->eye.focal;
}

static void
even_out (const Work *work, InkPoint *dots, guint count)
{
  g_autofree InkPoint *homes = g_memdup2 (dots, count * sizeof (InkPoint));

  for (guint i = 0; i < count; i++)
    dots[i].width = ink_min (1.15f / sqrtf (dots_for (work, dots[i].pressure)),
                             (work->coat->solidity < 1 ? 3.5f : 7) * work->finest);
  for (int round = 0; work->params->evenness > 0 && round < ROUNDS; round++)
    ink_repel (dots, count, (InkVec) { work->view->eye.width, work->view->eye.height }, 2.5f * work->finest, may_move,
               &(Leash) { work, homes }, work->frame->job);
  for (guint i = 0; i < count; i++)
    dots[i].width = width_for (work, dots[i].pressure);
}

InkMarks *
ink_stipple_dots (const InkFrame *frame, const InkVolumeView *view, int coat)
{
  const InkStipplingParams *params = frame->params;
  const InkScan            *scan   = view->scan;
  const InkProbe           *probe  = &view->coats[coat].shell->probe;
  const GArray             *spots  = view->coats[coat].spots;
  const int                *size   = probe->field->size;
  const float               zoom = view->zoom, dense = ink_probe_of (probe->field, scan, scan->dense).high;
  g_autofree float         *factors = g_new0 (float, spots->len + 1);
  Work                      work    = { frame,
                                        params,
                                        view,
                                        &view->coats[coat],
                                        ink_blue_noise (),
                                        ink_light_direction (frame->common->light_angle, params->light_height),
                                        factors,
                view->structure ? params->structure_darkness : params->darkness[coat] * (view->labeling ? FAINT : 1),
                                        ink_max (dense, 2 * probe->high - probe->low),
                                        dense > probe->high,
                                        ink_max (params->dot_size * frame->unit,
                                                 ink_max (0.6f, sqrtf (view->eye.width * (float) view->eye.height / 8e6f))),
                                        .stride = (int) ceil (cbrt ((double) size[0] * size[1] * size[2] / (4 * MOST_INNER_VOXELS))) };

  /* The noise must hold enough dots for black, and its scale may not follow the view. */
  work.cell =
      exp2f (floorf (log2f (1.1f * work.finest * view->across / (zoom * MIN (view->eye.width, view->eye.height)))));
  INK_PARALLEL_FOR (frame->job, chunk, spots->len / CHUNK + 1)
    for (guint i = chunk * CHUNK; i < MIN ((chunk + 1u) * CHUNK, spots->len); i++)
      factors[i] = factor_of (&work, &g_array_index (spots, InkSpot, i));

  /* The count follows the zoom to the power kre, and the area to the power 2. */
  work.strength =
      params->most_dots > 0
          ? params->most_dots * INK_PI / 4 * ink_square (work.finest * zoom / view->eye.focal)
          : ink_shot_settle (frame->scene->shot, "strength",
                             view->structure ? 1 + view->structure->number : (guint) coat, solve_strength (&work));
  work.strength *= powf (zoom, params->kre - 2);

  InkMarks *dots = ink_marks_build (count_chunks (&work) + count_inner_slices (&work), sow, &work, frame->job);

  even_out (&work, (InkPoint *) dots->points->data, dots->points->len);
  return dots;
}
