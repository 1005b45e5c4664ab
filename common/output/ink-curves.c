#include "output/ink-curves.h"

/* Longer stretches are halved unseen, which bounds both the time and the depth of recursion. */
#define LONGEST 256

#define CORNER (30 * INK_DEGREE)

/* Appends what is kept of @points, without the first. */
static void
simplify (GArray *out, const InkPoint *points, guint last, float tolerance)
{
  const InkVec span    = ink_vec_sub (points[last].at, points[0].at);
  const float  inverse = 1 / ink_max (ink_vec_dot (span, span), 1e-12f);
  float        worst   = tolerance;
  guint        split   = last > LONGEST ? last / 2 : 0;

  for (guint i = 1; i < last && last <= LONGEST; i++)
    {
      const InkPoint on =
          ink_point_mix (points[0], points[last],
                         ink_saturate (ink_vec_dot (ink_vec_sub (points[i].at, points[0].at), span) * inverse));
      const float miss = ink_vec_distance (on.at, points[i].at) + 0.5f * fabsf (on.width - points[i].width);

      if (miss > worst)
        {
          worst = miss;
          split = i;
        }
    }
  if (split)
    {
      simplify (out, points, split, tolerance);
      simplify (out, points + split, last - split, tolerance);
    }
  else
    g_array_append_vals (out, &points[last], 1);
}

void
ink_curves_simplify (GArray *out, const InkPoint *points, guint count, float tolerance)
{
  g_array_set_size (out, 0);
  g_array_append_vals (out, points, 1);
  if (count > 1)
    simplify (out, points, count - 1, tolerance);
}

static InkVec
bezier_at (const InkVec *curve, float t, InkVec *velocity)
{
  const InkVec middle = ink_vec_mix (curve[1], curve[2], t);
  const InkVec a      = ink_vec_mix (ink_vec_mix (curve[0], curve[1], t), middle, t),
               b      = ink_vec_mix (middle, ink_vec_mix (curve[2], curve[3], t), t);

  *velocity = ink_vec_scale (ink_vec_sub (b, a), 3);
  return ink_vec_mix (a, b, t);
}

/* The lengths of the handles by least squares, or a third of the line's where those would be wild. */
static void
place_handles (InkVec *curve, const InkPoint *points, const float *times, guint last, InkVec leave, InkVec arrive,
               float length)
{
  double aa = 0, ab = 0, bb = 0, ar = 0, br = 0;

  for (guint i = 1; i < last; i++)
    {
      const float  t    = times[i];
      const InkVec a    = ink_vec_scale (leave, 3 * t * (1 - t) * (1 - t)),
                   b    = ink_vec_scale (arrive, -3 * t * t * (1 - t));
      const InkVec rest = ink_vec_sub (points[i].at, ink_vec_mix (curve[0], curve[3], t * t * (3 - 2 * t)));

      aa += ink_vec_dot (a, a);
      ab += ink_vec_dot (a, b);
      bb += ink_vec_dot (b, b);
      ar += ink_vec_dot (a, rest);
      br += ink_vec_dot (b, rest);
    }

  const double   determinant = MAX (aa * bb - ab * ab, 1e-12);
  const float    first = (ar * bb - br * ab) / determinant, second = (br * aa - ar * ab) / determinant;
  const gboolean sound =
      last > 3 && ink_min (first, second) > 0.05f * length && ink_max (first, second) < 0.8f * length;

  curve[1] = ink_vec_step (curve[0], leave, sound ? first : length / 3);
  curve[2] = ink_vec_step (curve[3], arrive, sound ? -second : -length / 3);
}

static InkVec
heading (const InkPoint *points, guint from, guint to)
{
  return ink_vec_unit (ink_vec_sub (points[to].at, points[from].at));
}

/* Returns the point that the best curve misses by most, or 0 if it misses none. */
static guint
try_curve (InkVec *curve, const InkPoint *points, guint last, InkVec leave, InkVec arrive, float tolerance)
{
  const float length             = ink_points_length (points, last + 1);
  float       times[LONGEST + 1] = { 0 };
  guint       split              = 1;

  for (guint i = 1; i <= last; i++)
    times[i] = times[i - 1] + ink_vec_distance (points[i - 1].at, points[i].at) / ink_max (length, 1e-9f);
  for (int round = 0; round < 4 && split; round++)
    {
      float worst = tolerance;

      split = 0;
      place_handles (curve, points, times, last, leave, arrive, length);
      for (guint i = 1; i < last; i++)
        {
          InkVec       velocity;
          const InkVec miss = ink_vec_sub (points[i].at, bezier_at (curve, times[i], &velocity));

          times[i] = ink_saturate (times[i] +
                                   ink_vec_dot (miss, velocity) / ink_max (ink_vec_dot (velocity, velocity), 1e-9f));
          if (ink_vec_length (miss) > worst)
            {
              worst = ink_vec_length (miss);
              split = i;
            }
        }
    }
  return split;
}

static void
fit (GArray *out, const InkPoint *points, guint last, InkVec leave, InkVec arrive, float tolerance)
{
  InkVec      curve[4] = { points[0].at, points[0].at, points[last].at, points[last].at };
  const guint split    = last > LONGEST ? last / 2
                         : last > 1     ? try_curve (curve, points, last, leave, arrive, tolerance)
                                        : 0;

  if (split)
    {
      fit (out, points, split, leave, heading (points, split - 1, split + 1), tolerance);
      fit (out, points + split, last - split, heading (points, split - 1, split + 1), arrive, tolerance);
    }
  else
    g_array_append_vals (out, curve + 1, 3);
}

void
ink_curves_fit (GArray *out, const InkPoint *points, guint count, float tolerance)
{
  g_array_set_size (out, 0);
  g_array_append_vals (out, &points[0].at, 1);
  for (guint from = 0, to = 1; to < count; to++)
    if (to + 1 == count || ink_vec_dot (heading (points, to - 1, to), heading (points, to, to + 1)) < cosf (CORNER))
      {
        fit (out, points + from, to - from, heading (points, from, from + 1), heading (points, to - 1, to), tolerance);
        from = to;
      }
}
