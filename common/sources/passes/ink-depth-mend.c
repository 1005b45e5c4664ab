#include "sources/passes/ink-depth-mend.h"

#include "base/ink-survey.h"
#include "sources/passes/ink-depth-fill.h"

#define TOP_16_BITS 65535

/* In a camera's units. It sees nothing that is closer than the first; and a map that stays below the second has not
 * been stretched over its format's range. */
#define CLOSEST 100
#define UNSTRETCHED 22000

/* So many of its zeros, at the least, are specks amid a surface: runs of up to this share of the width. */
#define FEWEST_SPECKS 20
#define SPECK_SHARE 0.03

/* Takes over @values, which may be NULL for no change. */
static gboolean
replace (InkMendedDepth *mended, InkPlane *values)
{
  if (values)
    {
      ink_plane_unref (mended->values);
      mended->values = values;
    }
  return values != NULL;
}

/* In a row, a speck has nearly the same distance on both sides. Few gaps in an object have. */
static gboolean
is_speckled (const InkPlane *values)
{
  int specks = 0, gaps = 0;

  for (int y = 0; y < values->height; y += 1 + values->height / 200)
    for (int x = 0, last = -1; x < values->width; x++)
      {
        const float *row = ink_plane_at (values, 0, y);

        if (row[x] == 0)
          continue;
        if (x > last + 1)
          {
            gaps++;
            specks +=
                last >= 0 && x - last < SPECK_SHARE * values->width && fabsf (row[x] - row[last]) < 0.02f * row[x];
          }
        last = x;
      }
  return specks >= FEWEST_SPECKS && 3 * specks > gaps;
}

/* The factor that makes the values whole millimeters, or 0 if they are no such thing. */
static float
find_camera_unit (const InkMendedDepth *mended)
{
  const InkPlane    *values = mended->values;
  const float        factor = mended->levels.step > 0 ? TOP_16_BITS : 1;
  const int          step   = ink_survey_step (values->width, values->height, 10000);
  g_autoptr (GArray) seen   = ink_survey_new ();

  for (int y = 0; y < values->height; y += step)
    for (int x = 0; x < values->width; x += step)
      {
        const float value = *ink_plane_at (values, x, y);

        if (mended->levels.step * TOP_16_BITS > 2 || (factor == 1 && isfinite (value) && value != rintf (value)))
          return 0;
        if (value != 0 && isfinite (value))
          ink_survey_add (seen, value * factor);
      }

  const float farthest = ink_survey_quantile (seen, 1, 0);

  return ink_survey_quantile (seen, 0.001f, 0) >= CLOSEST && farthest < TOP_16_BITS - 1 &&
                 (farthest < UNSTRETCHED || is_speckled (values))
             ? factor
             : 0;
}

/* A copy in whole steps of @step, up to @most, after it has been multiplied by @factor. */
static InkPlane *
rounded (const InkPlane *values, float factor, float step, float most)
{
  InkPlane *copy = ink_plane_copy (values);

  for (gsize i = 0; i < ink_plane_pixels (copy); i++)
    copy->data[i] = isnan (copy->data[i]) ? NAN : ink_clamp (rintf (copy->data[i] * factor / step) * step, 0, most);
  return copy;
}

/* A renderer's distances leap up from a background of zero, and resampled ones climb. */
static gboolean
has_rims_on_zero (const InkPlane *values)
{
  const int reach = 4;
  int       leaps = 0, climbs = 0;

  for (int y = 0; y < values->height; y += 1 + values->height / 100)
    for (int x = 0; x + reach < values->width; x++)
      {
        const float *row = ink_plane_at (values, x, y);

        if (row[0] <= 0 && row[1] > 0 && row[reach] > 1.2f && ! ink_depth_is_mark (row[reach]))
          ++*(row[1] < 0.8f * row[reach] ? &climbs : &leaps);
      }
  return climbs > 4 + leaps;
}

/* A file's coarse steps are still there after resampling, and must still not be taken for edges. */
static void
undo_resampling (InkMendedDepth *mended, InkTag tag)
{
  mended->resampled = replace (mended, ink_depth_fill_rims (mended->values, &mended->doubts)) || tag.resampled;
  if (! mended->doubts && tag.near != INK_NEAR_WHITE && has_rims_on_zero (mended->values))
    mended->resampled = replace (mended, ink_depth_fill_rims_on_zero (mended->values, &mended->doubts));
  if (mended->resampled && tag.levels > 0)
    replace (mended, rounded (mended->values, 1, 1.0f / tag.levels, 1));
}

InkMendedDepth
ink_depth_mend (InkPlane *values, InkTag tag, const InkPlane *color)
{
  InkMendedDepth mended = { values };

  undo_resampling (&mended, tag);
  mended.levels = ink_levels_measure (mended.values);

  const float unit =
      tag.near != INK_NEAR_WHITE && tag.encoding <= INK_DEPTH_NORMALIZED ? find_camera_unit (&mended) : 0;
  InkPlane *doubts = NULL;

  if (unit == 0)
    return mended;
  replace (&mended, rounded (mended.values, unit, 1, TOP_16_BITS));
  mended.measured = TRUE;
  mended.levels   = (InkLevels) { 1, 0, mended.levels.noise * unit };
  if (replace (&mended, ink_depth_fill_holes (mended.values, color, &doubts)))
    {
      ink_plane_unref (mended.doubts);
      mended.doubts = doubts;
    }
  return mended;
}

void
ink_mended_depth_clear (InkMendedDepth *mended)
{
  ink_plane_unref (mended->values);
  ink_plane_unref (mended->doubts);
}
