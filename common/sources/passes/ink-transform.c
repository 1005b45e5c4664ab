#include "sources/passes/ink-transform.h"

#include "base/ink-random.h"
#include "base/ink-survey.h"
#include "scene/ink-depth.h"

/* The pixels that are compared: all for a close look, and the first few for a glance. */
#define SAMPLES 400
#define GLANCE 30

/* Distances that differ by more than this share count as simply unlike. */
#define UNLIKE 0.05f

/* A crop is looked for in windows from this share of the original up, whose sizes and places go in steps of that share.
 */
#define SMALLEST_WINDOW 0.16f
#define WINDOW_STEP 0.04f

/* So many of the best glances are followed up, down to steps of this many pixels. */
#define LEADS 8
#define FINEST_STEP 0.02f

/* A scaling filter reaches so many pixels of the coarser picture, and overshoots a step by up to this share. */
#define FILTER_REACH 2.5f
#define OVERSHOOT 0.4f

/* Beside that, a change of precision or profile moves a value by up to this share; and so many pixels may be off. */
#define ROUNDING 0.004f
#define STRAYS 0.001

typedef struct
{
  const InkPlane *original, *now;
  InkVec          places[SAMPLES];
  float           values[SAMPLES];
} Search;

typedef struct
{
  InkTransform transform;
  float        misfit;
} Lead;

static InkVec
turned_size (const InkTransform *transform)
{
  return transform->swaps ? (InkVec) { transform->size.y, transform->size.x } : transform->size;
}

InkVec
ink_transform_place (const InkTransform *transform, InkVec at)
{
  const InkVec way = ink_transform_way (transform, at), size = turned_size (transform);

  return (InkVec) { (way.x + transform->mirrors[0] * size.x) * transform->stretch.x + transform->shift.x,
                    (way.y + transform->mirrors[1] * size.y) * transform->stretch.y + transform->shift.y };
}

InkVec
ink_transform_undo (const InkTransform *transform, InkVec at)
{
  const InkVec size  = turned_size (transform);
  const float  x     = (at.x - transform->shift.x) / transform->stretch.x,
              y      = (at.y - transform->shift.y) / transform->stretch.y;
  const InkVec plain = { transform->mirrors[0] ? size.x - x : x, transform->mirrors[1] ? size.y - y : y };

  return transform->swaps ? (InkVec) { plain.y, plain.x } : plain;
}

static gboolean
is_within_reach (const InkPlane *original, InkVec at, int reach, int channel, float value)
{
  float low = G_MAXFLOAT, high = -G_MAXFLOAT;

  for (int y = -reach; y <= reach; y++)
    for (int x = -reach; x <= reach; x++)
      {
        const float near = ink_plane_clamped (original, (int) at.x + x, (int) at.y + y)[channel];

        if (! isfinite (near))
          return TRUE;
        low  = ink_min (low, near);
        high = ink_max (high, near);
      }

  const float slack = OVERSHOOT * (high - low) + ROUNDING * ink_max (fabsf (high), original->channels > 1);

  return value >= low - slack && value <= high + slack;
}

gboolean
ink_transform_explains (const InkTransform *transform, const InkPlane *original, const InkPlane *now)
{
  const float  stretch = ink_min (ink_min (transform->stretch.x, transform->stretch.y), 1);
  const int    step = ink_survey_step (now->width, now->height, 40000), reach = (int) ceilf (FILTER_REACH / stretch);
  const int    channels = MIN (original->channels, now->channels);
  const double allowed  = STRAYS * ink_plane_pixels (now) / step / step;
  int          strays   = 0;

  if (transform->size.x != original->width || transform->size.y != original->height)
    return FALSE;
  for (int y = 0; y < now->height && strays <= allowed; y += step)
    for (int x = 0; x < now->width; x += step)
      for (int c = 0; c < channels; c++)
        {
          const InkVec at    = ink_transform_undo (transform, (InkVec) { x + 0.5f, y + 0.5f });
          const float  value = ink_plane_at (now, x, y)[c];

          strays += ! is_within_reach (original, at, 0, c, value) && ! is_within_reach (original, at, reach, c, value);
        }
  return strays <= allowed;
}

/* The background says little, so most samples are taken elsewhere. */
static void
take_samples (Search *search)
{
  const InkPlane *now = search->now;

  for (guint32 try = 0, count = 0; count < SAMPLES; try++)
    {
      const int      x = (int) (ink_hash (try, 0) % now->width), y = (int) (ink_hash (try, 1) % now->height);
      const float    value   = *ink_plane_at (now, x, y);
      const gboolean is_flat = ink_depth_is_mark (value) || value == *ink_plane_clamped (now, x, y + (y < 8 ? 8 : -8));

      if (is_flat && try % 16)
        continue;
      search->places[count]   = (InkVec) { x + 0.5f, y + 0.5f };
      search->values[count++] = value;
    }
}

/* Over the first @count samples. Gives up once it is past @bound. */
static float
misfit_of (const Search *search, const InkTransform *trial, int count, float bound)
{
  float sum = 0;

  for (int i = 0; i < count && sum < bound; i++)
    {
      const InkVec at = ink_transform_undo (trial, search->places[i]);
      const float  found =
          count > GLANCE ? ink_plane_sample (search->original, at, 0) : *ink_plane_under (search->original, at);
      const float value = search->values[i];

      if (! ink_depth_is_mark (found) || ! ink_depth_is_mark (value))
        sum += sqrtf (ink_min (fabsf (found - value) / (fabsf (found) + fabsf (value) + 1e-3f), UNLIKE));
    }
  return sum;
}

/* Scales about the middle of the pass as it is, and shifts, in ever smaller steps. */
static Lead
refine (const Search *search, InkTransform transform, float step)
{
  const InkVec middle = { search->now->width / 2.0f, search->now->height / 2.0f };
  Lead         best   = { transform, misfit_of (search, &transform, SAMPLES, INFINITY) };

  for (int round = 0; step > FINEST_STEP && round < 200; round++)
    {
      const Lead before = best;

      for (int move = 0; move < 27; move++)
        {
          const float  factor = 1 + step * (move % 3 - 1) / middle.x;
          const InkVec shift  = ink_vec_step (middle, ink_vec_sub (before.transform.shift, middle), factor);
          Lead         trial  = before;

          trial.transform.stretch =
              (InkVec) { factor * before.transform.stretch.x, factor * before.transform.stretch.y };
          trial.transform.shift = ink_vec_step (shift, (InkVec) { move / 3 % 3 - 1, floorf (move / 9.0f) - 1 }, step);
          trial.misfit          = misfit_of (search, &trial.transform, SAMPLES, best.misfit);
          best                  = trial.misfit < best.misfit ? trial : best;
        }
      step /= best.misfit < before.misfit ? 1 : 2;
    }
  return best;
}

static InkTransform
turned (const InkPlane *original, int turn)
{
  return (InkTransform) { { original->width, original->height }, turn >> 2, { turn & 1, turn >> 1 & 1 } };
}

/* The best of the ways to lay all of the original over all of the pass; or close to that, if a rim was cut off. */
static InkTransform
fit_whole (const Search *search)
{
  Lead best = { .misfit = INFINITY };

  for (int turn = 0; turn < 8; turn++)
    {
      Lead trial = { turned (search->original, turn) };

      trial.transform.stretch = (InkVec) { search->now->width / turned_size (&trial.transform).x,
                                           search->now->height / turned_size (&trial.transform).y };
      trial.misfit            = misfit_of (search, &trial.transform, SAMPLES, INFINITY);
      best                    = trial.misfit < 0.95f * best.misfit ? trial : best;
    }

  InkTransform even = best.transform;

  even.stretch.x = even.stretch.y = ink_max (even.stretch.x, even.stretch.y);

  const Lead cropped = refine (search, even, 4);

  return cropped.misfit < 0.75f * best.misfit ? cropped.transform : best.transform;
}

/* Keeps @leads in order, the best first. */
static void
glance (const Search *search, InkTransform trial, Lead leads[LEADS])
{
  const Lead lead = { trial, misfit_of (search, &trial, GLANCE, leads[LEADS - 1].misfit) };

  for (int i = LEADS - 1; i >= 0 && lead.misfit < leads[i].misfit; i--)
    {
      leads[MIN (i + 1, LEADS - 1)] = leads[i];
      leads[i]                      = lead;
    }
}

static InkTransform
fit_window (const Search *search, int turn)
{
  InkTransform trial = turned (search->original, turn);
  const InkVec size = turned_size (&trial), now = { search->now->width, search->now->height };
  const float  least = ink_max (now.x / size.x, now.y / size.y), step = WINDOW_STEP * ink_max (now.x, now.y);
  Lead         leads[LEADS], best                                     = { trial, INFINITY };

  for (int i = 0; i < LEADS; i++)
    leads[i] = (Lead) { ink_transform_none (search->original), INFINITY };
  for (int level = 0; powf (1 - WINDOW_STEP, level) > SMALLEST_WINDOW; level++)
    {
      trial.stretch.x = trial.stretch.y = least / powf (1 - WINDOW_STEP, level);
      for (int row = 0; (row - 0.5f) * step < size.y * trial.stretch.y - now.y; row++)
        for (int column = 0; (column - 0.5f) * step < size.x * trial.stretch.x - now.x; column++)
          {
            trial.shift = (InkVec) { -column * step, -row * step };
            glance (search, trial, leads);
          }
    }
  for (int i = 0; i < LEADS; i++)
    {
      const Lead lead = refine (search, leads[i].transform, step / 2);

      best = lead.misfit < best.misfit ? lead : best;
    }
  return best.transform;
}

gboolean
ink_transform_find (const InkPlane *original, const InkPlane *now, InkTransform *transform, const InkJob *job)
{
  Search       search = { original, now };
  const InkJob whole  = { job->threads };
  InkTransform windows[2];

  take_samples (&search);
  *transform = fit_whole (&search);

  /* Each way to turn it is tried together with its mirror image. */
  for (int first = 0; ! ink_transform_explains (transform, original, now); first += 2)
    {
      if (first == 8)
        return FALSE;
      INK_PARALLEL_FOR (&whole, i, 2)
        windows[i] = fit_window (&search, first + i);
      *transform = windows[misfit_of (&search, &windows[1], SAMPLES, INFINITY) <
                           misfit_of (&search, &windows[0], SAMPLES, INFINITY)];
    }
  return TRUE;
}
