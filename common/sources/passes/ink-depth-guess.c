#include "sources/passes/ink-depth-guess.h"

#include "base/ink-survey.h"

/* A share of the picture at one extreme, above which that value is background or a clipped range. */
#define PLATEAU 0.004f

static float
value_at (const InkPlane *values, int x, int y)
{
  return *ink_plane_clamped (values, x, y);
}

/* Among large numbers, zero marks an empty pixel and says nothing of which end is near. */
static gboolean
is_blank (const InkDepthMeaning *meaning, float value)
{
  return ink_depth_is_mark (value) || (meaning->scaled && value == 0);
}

/* How far from an extreme a value may lie and still count as that extreme. */
static float
slack (const InkDepthMeaning *meaning)
{
  return meaning->levels.noise > 0 ? 2 * meaning->levels.noise : 0.25f * meaning->levels.step;
}

typedef struct
{
  float share; /* Of the picture. */
  float sheer; /* The share of its border that is a jump, and not a slope running into it. */
} Plateau;

static Plateau
find_plateau (const InkDepthMeaning *meaning, const InkPlane *values, float extreme)
{
  const int   step      = ink_survey_step (values->width, values->height, 20000);
  const float tolerance = slack (meaning);
  int         count = 0, inside = 0, border = 0, jumps = 0;

  for (int y = 0; y < values->height; y += step)
    for (int x = 0; x < values->width; x += step, count++)
      if (fabsf (value_at (values, x, y) - extreme) <= tolerance)
        {
          inside++;
          for (int side = -1; side <= 1; side += 2)
            {
              const float away = fabsf (value_at (values, x + side * step, y) - extreme);

              border += away > tolerance;
              jumps += away > tolerance + 0.04f * (meaning->high - meaning->low);
            }
        }
  return (Plateau) { (float) inside / count, (float) jumps / MAX (border, 1) };
}

/* The votes run from -1, for "black is near", to 1. */

static float
vote_by_ground (const InkDepthMeaning *meaning, const InkPlane *values)
{
  const int step = ink_survey_step (values->width, values->height, 4000), reach = MAX (1, values->height / 12);
  int       sum = 0, count = 0;

  for (int y = 0; y + reach < values->height; y += step)
    for (int x = 0; x < values->width; x += step)
      {
        const float above = value_at (values, x, y), below = value_at (values, x, y + reach);

        if (! is_blank (meaning, above) && ! is_blank (meaning, below) && fabsf (below - above) > slack (meaning))
          {
            sum += below > above ? 1 : -1;
            count++;
          }
      }
  return ink_clamp (2.0f * sum / (count + 20), -1, 1);
}

/* An object curves away at its outline, so beside a jump the steeper side is the nearer one; and from a blank
 * background inward, it comes nearer. */
static float
vote_by_limbs (const InkDepthMeaning *meaning, const InkPlane *values)
{
  const int reach = MAX (3, values->height / 150);
  int       sum = 0, count = 0;

  for (int y = 0; y < values->height; y += 1 + values->height / 120)
    for (int x = reach; x + reach + 1 < values->width; x++)
      {
        const float *v    = ink_plane_at (values, x, y);
        const float  jump = v[2] - v[-1];

        if (! (fabsf (v[1] - v[0]) > 0.3f * fabsf (jump) + 4 * ink_levels_doubt (meaning->levels, v[0])))
          continue;

        const float left = fabsf (v[-1] - v[-reach]), right = fabsf (v[reach + 1] - v[2]);

        if (fabsf (jump) > 3 * ink_max (left, right) && fabsf (left - right) > 2 * meaning->levels.noise &&
            fabsf (jump) < 1e8f)
          {
            const float rise = is_blank (meaning, v[-1])  ? v[reach + 1] - v[2]
                               : is_blank (meaning, v[2]) ? v[-reach] - v[-1]
                               : right > left             ? jump
                                                          : -jump;

            sum += rise > 0 ? 1 : -1;
            count++;
          }
      }
  return ink_clamp (2.0f * sum / (count + 10), -1, 1);
}

/* Where the render is transparent, the depth pass shows its far value. */
static float
vote_by_alpha (const InkDepthMeaning *meaning, const InkPlane *values, const InkPlane *color)
{
  const int step = ink_survey_step (values->width, values->height, 4000);
  int       sum = 0, count = 0;

  for (int y = 0; color && y < values->height; y += step)
    for (int x = 0; x < values->width; x += step)
      if (ink_plane_at (color, x, y)[3] < 0.01f && ! ink_depth_is_mark (value_at (values, x, y)))
        {
          sum += value_at (values, x, y) < 0.5f * (meaning->low + meaning->high) ? 1 : -1;
          count++;
        }
  return (float) sum / (count + 10);
}

static InkNear
guess_near (const InkDepthMeaning *meaning, const InkPlane *values, const InkPlane *color, const Plateau ends[2])
{
  if (meaning->marked)
    return INK_NEAR_BLACK;

  const float votes = vote_by_ground (meaning, values) + 1.2f * vote_by_limbs (meaning, values);

  /* Large numbers are distances unless all speaks against it; and there, zero may well mark an empty pixel. */
  if (meaning->scaled)
    return votes > 1.1f ? INK_NEAR_WHITE : INK_NEAR_BLACK;

  float flat = 0;

  for (int end = 0; end < 2; end++)
    flat += (end ? -1 : 1) * ink_smoothstep (0, 0.1f, ends[end].share) * (0.4f + 0.9f * ends[end].sheer);
  return votes + flat + 2.5f * vote_by_alpha (meaning, values, color) > 0 ? INK_NEAR_WHITE : INK_NEAR_BLACK;
}

static void
find_background (InkDepthMeaning *meaning, const Plateau ends[2])
{
  const gboolean white = meaning->near == INK_NEAR_WHITE;
  const gboolean zero_is_empty =
      meaning->low == 0 &&
      (meaning->scaled || (ends[0].share > 0.05f && ends[0].sheer > 0.5f && ends[1].share < PLATEAU));

  meaning->empty[0] = -INFINITY;
  meaning->empty[1] = INFINITY;
  if (white ? ends[0].share > PLATEAU : zero_is_empty)
    meaning->empty[0] = meaning->low + slack (meaning);
  else if (! white && ! meaning->marked && ! meaning->walled && ends[1].share > PLATEAU)
    meaning->empty[1] = meaning->high - slack (meaning);
}

/* The encoding is found from straight runs of pixels. Most scenes hold something flat, and only under the right
 * encoding is nearness linear along a run that lies on it. */

#define RUN_POINTS 5

typedef struct
{
  float value[RUN_POINTS], radius2[RUN_POINTS], straight[RUN_POINTS];
  float tolerance;
} Run;

static GArray *
survey_runs (const InkDepthMeaning *meaning, const InkPlane *values)
{
  GArray   *runs = g_array_new (FALSE, FALSE, sizeof (Run));
  const int step = ink_survey_step (values->width, values->height, 700);
  const int gap  = MAX (1, MIN (values->width, values->height) / 18);

  for (int y = 0; y < values->height; y += step)
    for (int x = 0; x < values->width; x += step)
      for (int dx = -1; dx <= 1; dx++)
        {
          Run run;
          int k = 0;

          for (; k < RUN_POINTS; k++)
            {
              const int at_x = x + 2 * k * gap * dx, at_y = y + k * gap;

              if (at_x < 0 || at_x >= values->width || at_y >= values->height)
                break;
              run.value[k] = value_at (values, at_x, at_y);
              run.radius2[k] =
                  ink_square (at_x + 0.5f - values->width / 2.0f) + ink_square (at_y + 0.5f - values->height / 2.0f);
              if (ink_depth_is_empty (meaning, run.value[k]))
                break;
            }
          if (k < RUN_POINTS)
            continue;
          run.tolerance = 0.001f + 0.7f * ink_levels_doubt (meaning->levels, run.value[0]) /
                                       (fabsf (run.value[0] - run.value[RUN_POINTS - 1]) + 1e-20f);
          if (run.tolerance < 0.04f)
            g_array_append_val (runs, run);
        }
  return runs;
}

/* About the number of runs that come out straight. */
static float
count_straight (const InkDepthMeaning *meaning, const GArray *runs)
{
  float count = 0;

  for (guint i = 0; i < runs->len; i++)
    {
      const Run *run = &g_array_index (runs, Run, i);
      float      w[RUN_POINTS], bend = 0;

      for (int k = 0; k < RUN_POINTS; k++)
        w[k] = ink_depth_nearness (meaning, run->straight[k], run->radius2[k]);
      for (int k = 1; k < RUN_POINTS - 1; k++)
        bend = ink_max (bend, fabsf (w[k] - ink_mix (w[0], w[RUN_POINTS - 1], k / (RUN_POINTS - 1.0f))));
      count += 1 / (1 + ink_square (bend / (run->tolerance * fabsf (w[0] - w[RUN_POINTS - 1]) + 1e-20f)));
    }
  return count;
}

/* Tries @number, a field of @meaning, at up to @span times more and less, ever more finely. Returns the best count. */
static float
tune (InkDepthMeaning *meaning, float *number, float span, const GArray *runs)
{
  float best = count_straight (meaning, runs), chosen = *number;

  for (int round = 0, reach = 8; round < 3; round++, reach = 2)
    {
      const float center = chosen, factor = powf (span, 1.0f / (round ? 3 : reach));

      for (int i = -reach; i <= reach; i++)
        {
          *number = center * powf (factor, i);

          const float count = count_straight (meaning, runs);

          if (count > best)
            {
              best   = count;
              chosen = *number;
            }
        }
      span = factor;
    }
  *number = chosen;
  return best;
}

/* The offset under which the typical surface is half as far again as the nearest, as in most pictures. */
static float
usual_offset (const InkDepthMeaning *meaning, const InkPlane *values)
{
  g_autoptr (GArray) survey = ink_survey_new ();
  const int          step   = ink_survey_step (values->width, values->height, 2000);

  for (int y = 0; y < values->height; y += step)
    for (int x = 0; x < values->width; x += step)
      if (! ink_depth_is_empty (meaning, value_at (values, x, y)))
        ink_survey_add (survey, ink_depth_straighten (meaning, value_at (values, x, y)));

  const float median = ink_survey_quantile (survey, 0.5f, 0.5f);

  if (! ink_depth_is_inverse (meaning->encoding))
    return ink_max (2 * median - 3 * ink_survey_quantile (survey, 0, 0), 0.003f + 0.1f * median);

  const float nearest = ink_survey_quantile (survey, 1, 1);

  /* A true z-buffer crowds at its far end, which is then nearness 0. */
  return nearest < 0.3f ? 0.01f * nearest : ink_max (2 * nearest - 3 * median, 0.1f * nearest);
}

/* Completes @meaning for its encoding, and returns how many runs that straightens. */
static float
fit (InkDepthMeaning *meaning, const InkPlane *values, InkLens lens, GArray *runs)
{
  const InkDepthEncoding encoding   = meaning->encoding;
  const gboolean         has_offset = encoding != INK_DEPTH_PLANAR && encoding != INK_DEPTH_RADIAL;
  const gboolean         radial =
      (encoding == INK_DEPTH_RADIAL || encoding == INK_DEPTH_MIST) && lens.projection != INK_PROJECTION_ORTHOGRAPHIC;
  const gboolean has_focal = radial && lens.focal_length == 0;

  for (guint i = 0; i < runs->len; i++)
    for (int k = 0; k < RUN_POINTS; k++)
      g_array_index (runs, Run, i).straight[k] = ink_depth_straighten (meaning, g_array_index (runs, Run, i).value[k]);
  meaning->offset = has_offset ? usual_offset (meaning, values) : 0;
  meaning->focal  = radial ? ink_lens_focal (lens, values->width, values->height) : 0;

  InkDepthMeaning tuned   = *meaning;
  const float     untuned = count_straight (meaning, runs);
  float           count   = untuned;

  for (int round = 0; round < 1 + (has_offset && has_focal) && ! ink_depth_is_inverse (encoding); round++)
    {
      if (has_offset)
        count = tune (&tuned, &tuned.offset, round ? 1.5f : 12, runs);
      if (has_focal)
        count = tune (&tuned, &tuned.focal, round ? 1.5f : 3, runs);
    }
  if (count < untuned + 3 + 0.03f * runs->len)
    return untuned;
  *meaning = tuned;
  return count;
}

static void
guess_encoding (InkDepthMeaning *meaning, const InkPlane *values, InkTag tag)
{
  const InkDepthEncoding given   = tag.encoding;
  g_autoptr (GArray)     runs    = survey_runs (meaning, values);
  const gboolean         white   = meaning->near == INK_NEAR_WHITE;
  const InkDepthEncoding inverse = white ? INK_DEPTH_INVERSE : INK_DEPTH_Z_BUFFER;
  /* The likeliest comes first, and stays unless another is clearly better. */
  const InkDepthEncoding lists[][5] = {
    { given },
    { INK_DEPTH_PLANAR, INK_DEPTH_RADIAL, meaning->walled ? INK_DEPTH_NORMALIZED : INK_DEPTH_AUTO },
    { INK_DEPTH_INVERSE, INK_DEPTH_NORMALIZED },
    { INK_DEPTH_Z_BUFFER, INK_DEPTH_NORMALIZED },
    { INK_DEPTH_NORMALIZED, inverse, INK_DEPTH_SRGB, INK_DEPTH_MIST },
  };
  const InkDepthEncoding *candidate = lists[given                            ? 0
                                            : meaning->scaled                ? 1 + white
                                            : ! white && meaning->low > 0.8f ? 3
                                                                             : 4];
  float                   best      = -G_MAXFLOAT;

  for (InkDepthMeaning trial = *meaning; *candidate && best < 0.5f * runs->len; candidate++)
    {
      trial.encoding = *candidate;

      const float count = fit (&trial, values, tag.lens, runs);

      if (count > best + 3 + 0.04f * runs->len)
        {
          best     = count;
          *meaning = trial;
        }
    }
}

void
ink_depth_guess (InkDepthMeaning *meaning, const InkPlane *values, InkTag tag, const InkPlane *color)
{
  const Plateau ends[2] = { find_plateau (meaning, values, meaning->low),
                            find_plateau (meaning, values, meaning->high) };

  meaning->scaled = meaning->marked || meaning->high > 1.001f || meaning->low < -0.001f;
  if (tag.near)
    meaning->near = tag.near;
  else if (tag.encoding == INK_DEPTH_PLANAR || tag.encoding == INK_DEPTH_RADIAL)
    meaning->near = INK_NEAR_BLACK;
  else
    meaning->near = guess_near (meaning, values, color, ends);
  find_background (meaning, ends);
  guess_encoding (meaning, values, tag);
}
