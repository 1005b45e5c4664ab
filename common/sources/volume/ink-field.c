/* The Gaussian that smooths also interpolates: across thick slices it is as wide as they are. */
#include "sources/volume/ink-field.h"

#include "base/ink-limits.h"
#include "base/ink-memory.h"

/* A larger scan is reduced, since it has more voxels than a drawing has dots. A small one is enlarged, to be round. */
#define MOST_VOXELS 36e6
#define MOST_SIDE 2000
#define LEAST_SIDE 170
#define ENLARGED_SIDE 200

/* For each output along an axis, the weights of @count inputs from its first. */
typedef struct
{
  int      outputs, count;
  int     *firsts;
  float   *weights;
  gboolean regular; /* Away from the ends, each output has the weights of the last, one input on. */
} Taps;

typedef struct
{
  const InkScan *scan;
  InkField      *field;
  int            frame;
  double         spacing[3], step;
  float          sigma[3]; /* In the scan's voxels. */
  InkVec3       *offsets;  /* Of each slice from the field's voxel (1, 1, 1). */
  Taps           across;   /* The slices. */
} Work;

static void
clear_taps (Taps *taps)
{
  g_free (taps->firsts);
  g_free (taps->weights);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Taps, clear_taps)

/* @middles are in inputs. The last input is repeated for @margin, and beyond that there is nothing. */
static Taps
taps_new (const double *middles, int outputs, int inputs, float sigma, double margin)
{
  const int reach = (int) ink_min (ceilf (2.4f * sigma), inputs), count = MIN (2 * reach + 1, inputs);
  Taps      taps = { outputs, count, g_new0 (int, outputs), g_new0 (float, (gsize) outputs *count) };

  for (int i = 0; i < outputs; i++)
    {
      const double middle  = CLAMP (middles[i], -1, inputs);
      const int    nearest = (int) lround (middle);
      float       *weights = taps.weights + (gsize) i * count, sum = 0;

      taps.firsts[i] = CLAMP (nearest - reach, 0, inputs - count);
      for (int k = nearest - reach; middles[i] > -margin && middles[i] < inputs - 1 + margin && k <= nearest + reach;
           k++)
        {
          const float weight = expf (-0.5f * ink_square ((k - middle) / sigma));

          weights[CLAMP (k, 0, inputs - 1) - taps.firsts[i]] += weight;
          sum += weight;
        }
      for (int k = 0; sum > 0 && k < count; k++)
        weights[k] /= sum;
    }
  return taps;
}

static Taps
taps_within_slice (const Work *work, int axis, double offset)
{
  const int          outputs = work->field->size[axis], inputs = work->scan->volume->size[axis];
  const double       pace    = work->step / work->spacing[axis];
  g_autofree double *middles = g_new (double, outputs);

  for (int i = 0; i < outputs; i++)
    middles[i] = (i - 1) * pace - offset / work->spacing[axis];

  Taps taps = taps_new (middles, outputs, inputs, work->sigma[axis], 0.5 + 2 * pace);

  taps.regular = pace == 1 && offset == 0 && outputs == inputs + 2 && inputs > 4 * taps.count;
  return taps;
}

/* Uneven gaps are stretched to even ones. */
static Taps
taps_across_slices (const Work *work)
{
  const int          outputs = work->field->size[2], inputs = work->scan->volume->size[2];
  g_autofree double *middles = g_new (double, outputs);

  for (int i = 0, k = 0; i < outputs; i++)
    {
      const double z = (i - 1) * work->step;

      while (k + 2 < inputs && work->offsets[k + 1].z < z)
        k++;
      middles[i] = inputs > 1 ? k + (z - work->offsets[k].z) / (work->offsets[k + 1].z - work->offsets[k].z) : 0;
    }
  return taps_new (middles, outputs, inputs, work->sigma[2], G_MAXDOUBLE);
}

INK_HOT static void
add_scaled (float *restrict to, const float *restrict from, float weight, gsize count, gboolean first)
{
  if (first)
    for (gsize i = 0; i < count; i++)
      to[i] = weight * from[i];
  else
    for (gsize i = 0; i < count; i++)
      to[i] += weight * from[i];
}

static void
filter_row (const Taps *taps, const float *from, float *to)
{
  const int start = taps->regular ? taps->count : taps->outputs, run = taps->regular ? taps->outputs - 2 * start : 0;

  for (int k = 0; run && k < taps->count; k++)
    add_scaled (to + start, from + taps->firsts[start] + k, taps->weights[start * taps->count + k], run, k == 0);
  for (int i = 0; i < taps->outputs; i += 1 + (i + 1 == start) * run)
    {
      const float *weights = taps->weights + (gsize) i * taps->count, *inputs = from + taps->firsts[i];
      float        sum = 0;

      for (int k = 0; k < taps->count; k++)
        sum += weights[k] * inputs[k];
      to[i] = sum;
    }
}

/* What one thread needs to resample a slice within its plane. */
typedef struct
{
  Taps    taps[2];
  InkVec3 offset;
  float  *row, *rows;
} Bench;

static void
resample_slice (const Work *work, Bench *bench, int z, float *to)
{
  const InkVolume *volume = work->scan->volume;
  const gsize      width  = work->field->size[0];

  if (! bench->taps[0].firsts || bench->offset.x != work->offsets[z].x || bench->offset.y != work->offsets[z].y)
    for (int axis = 0; axis < 2; axis++)
      {
        bench->offset = work->offsets[z];
        clear_taps (&bench->taps[axis]);
        bench->taps[axis] = taps_within_slice (work, axis, axis ? bench->offset.y : bench->offset.x);
      }
  for (int y = 0; y < volume->size[1]; y++)
    {
      ink_volume_shares (volume,
                         work->frame * ink_volume_voxels (volume) + ((gsize) z * volume->size[1] + y) * volume->size[0],
                         volume->size[0], work->scan->range.low, work->scan->range.high, bench->row);
      filter_row (&bench->taps[0], bench->row, bench->rows + y * width);
    }

  const Taps *down = &bench->taps[1];

  for (int y = 0; y < down->outputs; y++)
    for (int k = 0; k < down->count; k++)
      add_scaled (to + y * width, bench->rows + (down->firsts[y] + k) * width, down->weights[y * down->count + k],
                  width, k == 0);
}

INK_HOT static void
store_row (guint16 *restrict to, const float *restrict from, int count, gboolean flipped)
{
  if (flipped)
    for (int x = 0; x < count; x++)
      to[x] = (guint16) (int) (from[count - 1 - x] * (INK_FIELD_ONE - 1) + 0.5f);
  else
    for (int x = 0; x < count; x++)
      to[x] = (guint16) (int) (from[x] * (INK_FIELD_ONE - 1) + 0.5f);
}

static void
resample_slab (const Work *work, int from, int to, const InkJob *job)
{
  const InkField   *field  = work->field;
  const Taps       *across = &work->across;
  const gsize       width = field->size[0], area = width * field->size[1];
  g_autofree float *row  = g_new0 (float, MAX (width, (gsize) work->scan->volume->size[0]));
  g_autofree float *rows = g_new (float, width * work->scan->volume->size[1]);
  /* Holds the last slices, resampled within their planes. */
  g_autofree float *ring  = ink_alloc_large (area * across->count, sizeof (float));
  Bench             bench = { .row = row, .rows = rows };

  for (int z = from, next = 0; z < to && ! ink_job_canceled (job); z++)
    {
      for (next = MAX (next, across->firsts[z]); next < across->firsts[z] + across->count; next++)
        resample_slice (work, &bench, next, ring + next % across->count * area);
      for (int y = 0; y < field->size[1]; y++)
        {
          for (int k = 0; k < across->count; k++)
            add_scaled (row, ring + (across->firsts[z] + k) % across->count * area + y * width,
                        across->weights[z * across->count + k], width, k == 0);
          store_row ((guint16 *) ink_field_row (field, y, z), row, MIN ((int) width, (int) field->end[0] + 2),
                     field->flipped);
        }
    }
  clear_taps (&bench.taps[0]);
  clear_taps (&bench.taps[1]);
}

/* Finds the field's axes and the slices' offsets, and returns the extent of it all. */
static InkVec3
lay_out (Work *work)
{
  const InkVolume *volume = work->scan->volume;
  const InkVec3    x      = volume->axes[0],
                y         = ink_vec3_unit (ink_vec3_step (volume->axes[1], x, -ink_vec3_dot (x, volume->axes[1])));
  const gboolean  flipped = ink_vec3_dot (ink_vec3_cross (x, y), volume->axes[2]) < 0;
  const InkMatrix frame   = { { x, y, ink_vec3_scale (ink_vec3_cross (x, y), flipped ? -1 : 1) } };
  const InkVec3   right = ink_vec3_scale (x, flipped ? -1 : 1), z = frame.row[2];
  InkVec3         least = { 0 }, most = { 0 };

  work->field->flipped = flipped;
  work->field->axes    = (InkMatrix) { { { right.x, y.x, z.x }, { right.y, y.y, z.y }, { right.z, y.z, z.z } } };
  for (int k = 0; k < volume->size[2]; k++)
    {
      const InkVec3 place =
          volume->places ? ink_vec3_scale (ink_vec3_sub (volume->places[k], volume->places[0]), 1 / volume->spacing[2])
                         : ink_vec3_scale (volume->axes[2], k);
      InkVec3 *offset = &work->offsets[k];

      /* Rounding in the file's directions is no shear. */
      *offset   = ink_vec3_scale (ink_matrix_apply (&frame, place), work->spacing[2]);
      offset->x = round (offset->x / work->spacing[0] * 16) * work->spacing[0] / 16;
      offset->y = round (offset->y / work->spacing[1] * 16) * work->spacing[1] / 16;
      least     = (InkVec3) { MIN (least.x, offset->x), MIN (least.y, offset->y) };
      most      = (InkVec3) { MAX (most.x, offset->x), MAX (most.y, offset->y), offset->z };
    }
  for (int k = 0; k < volume->size[2]; k++)
    work->offsets[k] = ink_vec3_sub (work->offsets[k], least);
  work->field->origin = ink_vec3_step (volume->origin, ink_matrix_undo (&frame, least), 1);

  return (InkVec3) { most.x - least.x + (volume->size[0] - 1) * work->spacing[0],
                     most.y - least.y + (volume->size[1] - 1) * work->spacing[1], most.z };
}

static void
choose_grid (Work *work, InkVec3 extent, float smoothing)
{
  const double sides[] = { extent.x, extent.y, extent.z }, longest = MAX (MAX (extent.x, extent.y), extent.z);
  const double finest = MIN (MIN (work->spacing[0], work->spacing[1]), work->spacing[2]);

  work->step = longest < LEAST_SIDE * finest ? longest / ENLARGED_SIDE : MAX (finest, longest / MOST_SIDE);
  while ((extent.x / work->step + 8) * (extent.y / work->step + 8) * (extent.z / work->step + 8) > 1.1 * MOST_VOXELS)
    work->step *= 1.02;
  work->field->blur = G_MAXFLOAT;
  for (int axis = 0; axis < 3; axis++)
    {
      const double pace = work->step / work->spacing[axis];

      work->field->end[axis]  = floor (sides[axis] / work->step + 1e-3) + 1;
      work->field->size[axis] = MAX ((int) work->field->end[axis] + 2, 8);
      work->sigma[axis]       = MAX (smoothing * MAX (0.8 * pace, 0.72), pace == 1 ? 0.2 : 0.5 * MAX (pace, 1));
      work->field->blur       = ink_min (work->field->blur, work->sigma[axis] / pace);
    }
}

InkField *
ink_field_new (const InkScan *scan, int frame, const double spacing[3], float smoothing, const InkJob *job,
               GError **error)
{
  const InkVolume     *volume  = scan->volume;
  g_autoptr (InkField) field   = g_new0 (InkField, 1);
  g_autofree InkVec3  *offsets = g_new0 (InkVec3, volume->size[2]);
  Work                 work    = { scan, field, frame, .offsets = offsets };

  for (int axis = 0; axis < 3; axis++)
    work.spacing[axis] = spacing[axis] > 1e-15 ? spacing[axis] : volume->spacing[axis];
  choose_grid (&work, lay_out (&work), smoothing);

  /* So far the origin is the scan's corner, which is at 1, or along a flipped x at the end. */
  field->step   = work.step;
  field->origin = ink_vec3_step (
      field->origin, ink_matrix_apply (&field->axes, (InkVec3) { field->flipped ? field->end[0] : 1, 1, 1 }),
      -work.step);

  g_auto (Taps) across = work.across = taps_across_slices (&work);
  const gsize   area = (gsize) field->size[0] * field->size[1], depth = field->size[2];
  const int     slabs = CLAMP ((int) depth / 32, 1, job->threads);

  if (! ink_limits_check_memory (_ ("The smoothed scan"), area * (2 * depth + 4 * (gsize) slabs * across.count), error))
    return NULL;
  field->values = ink_alloc_large (area * depth, sizeof (guint16));
  INK_PARALLEL_FOR (job, slab, slabs)
    resample_slab (&work, depth * slab / slabs, depth * (slab + 1) / slabs, job);
  return g_steal_pointer (&field);
}

void
ink_field_free (InkField *field)
{
  g_free (field->values);
  g_free (field);
}

float
ink_field_value (const InkField *field, InkVec3 at)
{
  const float x = ink_clamp (at.x, 0, field->size[0] - 1.001f), y = ink_clamp (at.y, 0, field->size[1] - 1.001f),
              z = ink_clamp (at.z, 0, field->size[2] - 1.001f);
  float rows[4];

  for (int k = 0; k < 4; k++)
    {
      const guint16 *pair = ink_field_row (field, (int) y + k % 2, (int) z + k / 2) + (int) x;

      rows[k] = ink_mix (pair[0], pair[1], x - (int) x);
    }
  return ink_mix (ink_mix (rows[0], rows[1], y - (int) y), ink_mix (rows[2], rows[3], y - (int) y), z - (int) z);
}

/* That of the quadratic B-spline through the 27 voxels around. */
InkVec3
ink_field_gradient (const InkField *field, InkVec3 at)
{
  const float place[] = { at.x, at.y, at.z };
  float       weights[3][3], slopes[3][3], x = 0, y = 0, z = 0;
  int         first[3];

  for (int axis = 0; axis < 3; axis++)
    {
      const float along = ink_clamp (place[axis] - 0.5f, 0, field->size[axis] - 2.001f), t = along - (int) along;

      first[axis]      = (int) along;
      weights[axis][0] = 0.5f * ink_square (1 - t);
      weights[axis][1] = 0.5f + t * (1 - t);
      weights[axis][2] = 0.5f * t * t;
      slopes[axis][0]  = t - 1;
      slopes[axis][1]  = 1 - 2 * t;
      slopes[axis][2]  = t;
    }
  for (int k = 0; k < 3; k++)
    for (int j = 0; j < 3; j++)
      {
        const guint16 *row   = ink_field_row (field, first[1] + j, first[2] + k) + first[0];
        const float    value = row[0] * weights[0][0] + row[1] * weights[0][1] + row[2] * weights[0][2];

        x += (row[0] * slopes[0][0] + row[1] * slopes[0][1] + row[2] * slopes[0][2]) * weights[1][j] * weights[2][k];
        y += value * slopes[1][j] * weights[2][k];
        z += value * weights[1][j] * slopes[2][k];
      }
  return (InkVec3) { x, y, z };
}
