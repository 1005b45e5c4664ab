#include "sources/passes/ink-depth-decode.h"

#include "base/ink-survey.h"
#include "sources/passes/ink-color-map.h"
#include "sources/passes/ink-depth-guess.h"
#include "sources/passes/ink-depth-mend.h"
#include "sources/passes/ink-depth-packed.h"
#include "sources/passes/ink-position.h"

/* The share by which our own arithmetic may be wrong. */
#define ROUNDING 4e-7f

/* Some exporters fill only the red channel. */
static gboolean
is_one_value (const InkPlane *plane)
{
  gsize i = 0;

  while (plane->channels > 1 && i < ink_plane_pixels (plane) &&
         ! (fabsf (plane->data[i * plane->channels + 1]) + fabsf (plane->data[i * plane->channels + 2]) > 0))
    i++;
  return i == ink_plane_pixels (plane) || ink_plane_is_gray (plane);
}

gboolean
ink_depth_check (const InkPlane *plane, const char *name, GError **error)
{
  return is_one_value (plane) || ink_depth_is_packed (plane) || ink_color_map_find (plane) ||
         ink_position_is_likely (plane) ||
         ink_fail (error, INK_ERROR_INPUT,
                   _ ("“%s” is a picture in color, not a depth map. As depth, choose the gray layer that holds the "
                      "render’s Z or mist pass."),
                   name);
}

gboolean
ink_depth_is_void (const InkPlane *plane)
{
  for (gsize i = 0; i < ink_plane_pixels (plane); i++)
    if (! ink_depth_is_mark (plane->data[i * plane->channels]))
      return FALSE;
  return TRUE;
}

gboolean
ink_depth_is_even (const InkPlane *plane)
{
  return memcmp (plane->data, plane->data + plane->channels,
                 (ink_plane_pixels (plane) - 1) * plane->channels * sizeof (float)) == 0;
}

static InkPlane *
take_values (const InkPlane *plane, InkTag *tag, const InkJob *job)
{
  if (is_one_value (plane))
    {
      tag->encoding = tag->encoding == INK_DEPTH_POSITION ? INK_DEPTH_AUTO : tag->encoding;
      return ink_plane_channel (plane, 0);
    }

  const InkColorMap *map      = ink_color_map_find (plane);
  InkPlane          *unpacked = map || tag->encoding == INK_DEPTH_POSITION ? NULL : ink_depth_unpack (plane, job);

  if (unpacked)
    return unpacked;
  tag->encoding = map ? INK_DEPTH_FALSE_COLOR : INK_DEPTH_POSITION;
  return map ? ink_color_map_invert (map, plane, job) : ink_position_to_depth (plane, job);
}

typedef struct
{
  float low, high;
  guint marks, huge;
} Extremes;

/* In lanes, since the compiler may not reorder a search for the least of floats. */
INK_HOT static Extremes
extremes_of_row (const float *values, int count)
{
  enum
  {
    LANES = 16
  };
  Extremes row = { G_MAXFLOAT, -G_MAXFLOAT };
  float    lows[LANES], highs[LANES];

  for (int k = 0; k < LANES; k++)
    lows[k] = -(highs[k] = -G_MAXFLOAT);
  for (int first = 0; first < count; first += LANES)
    for (int k = 0; k < MIN (LANES, count - first); k++)
      {
        const float value = values[first + k];
        const int   mark  = ink_depth_is_mark (value);

        row.marks += mark;
        row.huge += mark & (value > 0);
        lows[k]  = ink_min (mark ? G_MAXFLOAT : value, lows[k]);
        highs[k] = ink_max (mark ? -G_MAXFLOAT : value, highs[k]);
      }
  for (int k = 0; k < LANES; k++)
    row = (Extremes) { ink_min (row.low, lows[k]), ink_max (row.high, highs[k]), row.marks, row.huge };
  return row;
}

/* Returns the share of the pixels that are marked as empty. */
static float
find_extremes (InkDepthMeaning *meaning, const InkPlane *values, const InkJob *job)
{
  g_autofree Extremes *rows  = g_new0 (Extremes, values->height);
  const InkJob         whole = { job->threads };
  guint                marks = 0, huge = 0;

  INK_PARALLEL_FOR (&whole, y, values->height)
    rows[y] = extremes_of_row (ink_plane_at (values, 0, y), values->width);
  for (int y = 0; y < values->height; y++)
    {
      meaning->low  = y ? ink_min (meaning->low, rows[y].low) : rows[y].low;
      meaning->high = y ? ink_max (meaning->high, rows[y].high) : rows[y].high;
      marks += rows[y].marks;
      huge += rows[y].huge;
    }
  /* A few infinite pixels are damage, and say nothing of the encoding. */
  meaning->marked = huge > ink_plane_pixels (values) / 100 && (meaning->high > 1.001f || meaning->levels.step == 0);
  return (float) marks / ink_plane_pixels (values);
}

/* OpenGL's eye space looks down the negative z axis. */
static InkPlane *
negated (const InkPlane *values)
{
  InkPlane *result = ink_plane_copy (values);

  for (gsize i = 0; i < ink_plane_pixels (values); i++)
    result->data[i] = fabsf (values->data[i]);
  return result;
}

/* A NaN or infinite pixel amid a surface is a renderer's slip, and takes the value of its neighbors. */
static float
mend (const InkDepthMeaning *meaning, const InkPlane *values, int x, int y)
{
  float around[4];

  for (int way = 0; way < 4; way++)
    {
      around[way] = NAN;
      for (int reach = 1; reach <= 3 && ! isfinite (around[way]); reach++)
        around[way] =
            *ink_plane_clamped (values, x + reach * ((way == 0) - (way == 1)), y + reach * ((way == 2) - (way == 3)));
      if (ink_depth_is_empty (meaning, around[way]))
        return NAN;
    }
  return fabsf (around[0] - around[1]) < fabsf (around[2] - around[3]) ? (around[0] + around[1]) / 2
                                                                       : (around[2] + around[3]) / 2;
}

static void
convert_pixel (InkDepth *depth, const InkDepthMeaning *meaning, float value, int x, int y)
{
  const InkPlane *plane   = depth->nearness;
  const float     radius2 = ink_square (x + 0.5f - plane->width / 2.0f) + ink_square (y + 0.5f - plane->height / 2.0f);
  const float     next = value + (meaning->near == INK_NEAR_WHITE ? -1 : 1) * ink_levels_doubt (meaning->levels, value);
  const float     nearness = ink_depth_nearness (meaning, ink_depth_straighten (meaning, value), radius2);

  if (ink_depth_is_empty (meaning, value))
    return;
  *ink_plane_at (plane, x, y) = nearness;
  *ink_plane_at (depth->doubt, x, y) =
      fabsf (nearness - ink_depth_nearness (meaning, ink_depth_straighten (meaning, next), radius2)) +
      ROUNDING * nearness;
}

/* The same for a whole row of the two commonest encodings, in which distance is linear in the value. */
INK_HOT static void
convert_linear_row (InkDepthMeaning meaning, const float *restrict values, int count, float *restrict nearness,
                    float *restrict doubt)
{
  const float start = ink_depth_straighten (&meaning, 0) + meaning.offset;
  const float gain  = (meaning.near == INK_NEAR_WHITE ? -1 : 1) /
                     (meaning.encoding == INK_DEPTH_NORMALIZED && meaning.scaled ? meaning.high - meaning.low : 1);

  for (int x = 0; x < count; x++)
    {
      const int   empty = ink_depth_is_empty (&meaning, values[x]);
      const float w     = 1 / ink_max (start + gain * values[x], 1e-12f),
                  error = fabsf (gain) * ink_levels_doubt (meaning.levels, values[x]) * w;

      nearness[x] = empty ? 0 : w;
      doubt[x]    = empty ? 0 : w * (ink_min (error, 1) + ROUNDING);
    }
}

static void
convert (InkDepth *depth, const InkDepthMeaning *meaning, const InkPlane *values, const InkJob *job)
{
  const gboolean linear = meaning->encoding == INK_DEPTH_PLANAR || meaning->encoding == INK_DEPTH_NORMALIZED;

  depth->nearness = ink_plane_new (values->width, values->height, 1);
  depth->doubt    = ink_plane_new (values->width, values->height, 1);
  INK_PARALLEL_FOR (job, y, values->height)
    {
      const float *row = ink_plane_at (values, 0, y);

      if (linear)
        convert_linear_row (*meaning, row, values->width, ink_plane_at (depth->nearness, 0, y),
                            ink_plane_at (depth->doubt, 0, y));
      for (int x = 0; x < values->width; x++)
        if (! isfinite (row[x]))
          convert_pixel (depth, meaning, mend (meaning, values, x, y), x, y);
        else if (! linear)
          convert_pixel (depth, meaning, row[x], x, y);
    }

  const float limit = meaning->empty[meaning->near == INK_NEAR_BLACK];

  depth->radial_focal = meaning->focal;
  if (isfinite (limit))
    depth->clip = ink_depth_nearness (meaning, ink_depth_straighten (meaning, limit), 0);
}

/* Looks at the sheerest steps. In a renderer's depth, the far side of one goes on evenly from its first pixel.
 * Anti-aliasing, scaling and depth estimators let some of the step spill onto it. */
static int
measure_softness (const InkDepth *depth)
{
  enum
  {
    REACH = 6
  };
  const InkPlane    *nearness = depth->nearness;
  g_autoptr (GArray) spills   = ink_survey_new ();
  g_autoptr (GArray) shares   = ink_survey_new ();

  for (int y = 0; y < nearness->height; y += 1 + nearness->height / 150)
    for (int x = REACH; x + REACH + 1 < nearness->width; x++)
      {
        const float *stored = ink_plane_at (nearness, x, y);
        const float  own    = fabsf (ink_max (stored[1], depth->clip) - ink_max (stored[0], depth->clip));

        if (own < 0.004f * stored[0] + 3 * *ink_plane_at (depth->doubt, x, y))
          continue;

        /* From the far side to the near, with the step after w[REACH]. */
        float w[2 * REACH + 2];

        for (int i = -REACH; i <= REACH + 1; i++)
          w[i + REACH] = ink_max (stored[stored[1] > stored[0] ? i : 1 - i], depth->clip);

        const float whole = w[2 * REACH + 1] - w[0], spill = w[REACH] - w[REACH - 1];

        if (own > fabsf (spill) && own >= fabsf (w[REACH + 2] - w[REACH + 1]) && whole > 0.06f * w[2 * REACH + 1])
          {
            ink_survey_add (spills, (spill - fabsf (w[1] - w[0])) / own);
            ink_survey_add (shares, own / whole);
          }
      }
  if (spills->len < 8 || ink_survey_quantile (spills, 0.7f, 0) < 0.06f)
    return 0;

  const float share = ink_survey_quantile (shares, 0.75f, 1);

  return share > 0.5f ? 1 : share > 0.3f ? 2 : INK_MOST_SOFTNESS;
}

/* Through a long lens or an orthographic camera, nearness hardly changes, and a normal lens would see no jumps. */
static float
plausible_focal (const InkPlane *nearness)
{
  g_autoptr (GArray) slopes = ink_survey_new ();
  const int          step = ink_survey_step (nearness->width, nearness->height, 6000), gap = 2;
  const float        usual = ink_usual_focal (nearness->width, nearness->height);

  for (int y = 0; y + gap < nearness->height; y += step)
    for (int x = 0; x + gap < nearness->width; x += step)
      {
        const float here = *ink_plane_at (nearness, x, y), right = *ink_plane_at (nearness, x + gap, y),
                    below = *ink_plane_at (nearness, x, y + gap);

        if (here > 0 && right > 0 && below > 0 && (right != here || below != here))
          ink_survey_add (slopes, hypotf (right - here, below - here) / (gap * here));
      }
  return ink_clamp (0.8f / ink_survey_quantile (slopes, 0.75f, 1), usual, 1000 * usual);
}

/* Where eight bits have too few levels for that measure, or their darkest is taken for background: whether the steepest
 * step of nearly every marked rise, along either axis, is only a small part of it. */
static gboolean
is_blurred (const InkPlane *values, float level)
{
  enum
  {
    REACH = 6
  };
  g_autoptr (GArray) shares = ink_survey_new ();

  for (int y = 2 * REACH; y + 2 * REACH < values->height; y += 3)
    for (int x = 2 * REACH; x + 2 * REACH < values->width; x += 3)
      for (int axis = 0; axis < 2; axis++)
        {
          const float *v     = ink_plane_at (values, x, y);
          const gssize s     = axis ? values->width : 1;
          const float  rise  = fabsf (v[REACH * s] - v[-REACH * s]),
                      beside = fabsf (v[2 * REACH * s] - v[REACH * s]) + fabsf (v[-REACH * s] - v[-2 * REACH * s]);
          float steepest     = 0;

          if (! (rise > 12 * level && rise > 3 * beside))
            continue;
          for (int k = -REACH; k < REACH; k++)
            steepest = ink_max (steepest, fabsf (v[(k + 1) * s] - v[k * s]));
          ink_survey_add (shares, steepest / rise);
        }
  return shares->len >= 20 && ink_survey_quantile (shares, 0.8f, 1) < 0.35f;
}

/* A blurred jump to the background runs down to the farthest surface, and does not fall off there. */
static void
soften (InkDepth *depth)
{
  float farthest = G_MAXFLOAT;

  for (gsize i = 0; i < ink_plane_pixels (depth->nearness); i++)
    farthest = depth->nearness->data[i] > 0 ? ink_min (farthest, depth->nearness->data[i]) : farthest;
  depth->softness = INK_MOST_SOFTNESS;
  depth->clip     = depth->clip > 0 ? depth->clip : farthest;
}

gboolean
ink_depth_decode (InkDepth *depth, const InkPlane *plane, const char *name, InkTag tag, const InkPlane *color,
                  const InkJob *job, GError **error)
{
  if (! ink_depth_check (plane, name, error))
    return FALSE;

  InkPlane               *taken        = take_values (plane, &tag, job);
  g_auto (InkMendedDepth) mended       = ink_depth_mend (taken, tag, color);
  g_autoptr (InkPlane)    values       = ink_plane_ref (mended.values);
  InkDepthMeaning         meaning      = { .levels = mended.levels };
  const float             marked_share = find_extremes (&meaning, values, job);

  /* Packed numbers come straight from a z-buffer, whose far end is 1. */
  meaning.walled = mended.measured || (meaning.high < 0.995f && ink_depth_is_packed (plane));
  if (meaning.low > meaning.high)
    return ink_fail (error, INK_ERROR_INPUT,
                     _ ("Nothing is in view: no pixel of the depth layer “%s” holds a distance. Point the camera at "
                        "the subject and render again, or choose another layer."),
                     name);
  if (meaning.low == meaning.high && marked_share < 0.01f)
    return ink_fail (error, INK_ERROR_INPUT,
                     _ ("The depth layer “%s” has the same value everywhere, so it shows no shapes. Distances above 1 "
                        "are lost in an 8- or 16-bit image: open the files with File > Open Render Passes instead."),
                     name);
  if (meaning.high <= 0 && meaning.low < 0)
    {
      InkPlane *positive = negated (values);

      ink_plane_unref (values);
      values = positive;
      find_extremes (&meaning, values, job);
    }
  if (meaning.low == meaning.high)
    {
      /* A flat cutout on an empty background. */
      meaning.marked = TRUE;
      meaning.high   = meaning.low + 1;
    }

  const gboolean from_positions = tag.encoding == INK_DEPTH_POSITION;

  if (from_positions)
    {
      /* They were rounded before they became distances. */
      tag.encoding            = INK_DEPTH_PLANAR;
      meaning.levels.relative = ink_max (ink_levels_measure (plane).relative, 2e-6f);
    }
  ink_depth_guess (&meaning, values, tag, color);
  meaning.offset = ink_shot_settle (tag.shot, "offset of depth", 0, meaning.offset);
  *depth = (InkDepth) { .encoding = from_positions ? INK_DEPTH_POSITION : meaning.encoding, .near = meaning.near };
  convert (depth, &meaning, values, job);
  for (gsize i = 0; mended.doubts && i < ink_plane_pixels (values); i++)
    depth->doubt->data[i] += mended.doubts->data[i] * depth->nearness->data[i];
  depth->softness  = measure_softness (depth);
  depth->softness  = MAX (depth->softness, mended.resampled);
  depth->resampled = mended.resampled;
  depth->coarse    = meaning.levels.step > 1e-3f && ! mended.measured;
  if (depth->coarse && ! depth->softness && is_blurred (values, meaning.levels.step))
    soften (depth);
  depth->focal = tag.lens.focal_length > 0 && tag.lens.projection != INK_PROJECTION_ORTHOGRAPHIC
                     ? ink_lens_focal (tag.lens, plane->width, plane->height)
                     : plausible_focal (depth->nearness);
  return TRUE;
}
