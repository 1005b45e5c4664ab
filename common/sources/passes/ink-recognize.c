#include "sources/passes/ink-recognize.h"

#include "base/ink-survey.h"
#include "sources/passes/ink-color-map.h"
#include "sources/passes/ink-depth-decode.h"
#include "sources/passes/ink-depth-packed.h"
#include "sources/passes/ink-levels.h"
#include "sources/passes/ink-normals.h"
#include "sources/passes/ink-position.h"

/* Shares of the surveyed pixels. */
typedef struct
{
  float drifting; /* Differs a little from a pixel some way off, as on a slope. */
  float stepping; /* Differs much from it. */
  float rough;    /* Is out of line with its two neighbors, as noise, texture and anti-aliasing are. */
  float grainy;   /* The same by a large share of its value, which depth is only along outlines. */
  float unit;     /* Is a unit vector; of those that are not empty. */
  float whole;    /* Is a whole number. */
  float negative;
  float no_blue, full_blue, no_green;
  float high;
} Traits;

static InkRgb
value_at (const InkPlane *plane, int x, int y)
{
  const float *pixel = ink_plane_clamped (plane, x, y);
  const InkRgb value = plane->channels < 3 ? (InkRgb) { *pixel, *pixel, *pixel } : ink_rgb_at (pixel);

  return ink_depth_is_mark (value.r + value.g + value.b) ? (InkRgb) { 0 } : value;
}

static float
largest_difference (InkRgb a, InkRgb b)
{
  return ink_rgb_max ((InkRgb) { fabsf (a.r - b.r), fabsf (a.g - b.g), fabsf (a.b - b.b) });
}

static Traits
survey (const InkPlane *plane)
{
  const int step = ink_survey_step (plane->width, plane->height, 12000), gap = MAX (2, plane->width / 70),
            drop         = MAX (1, plane->height / 40);
  const InkLevels levels = ink_levels_measure (plane);
  const float     noise  = ink_min (levels.noise, 0.006f),
              middle     = plane->channels >= 3 && ink_normals_are_shifted (plane) ? 0.5f : 0;
  Traits sum             = { 0 };
  int    count = 0, filled = 0;

  for (int y = 0; y < plane->height; y += step)
    for (int x = 0; x < plane->width; x += step, count++)
      {
        const InkRgb own = value_at (plane, x, y), left = value_at (plane, x - 1, y),
                     right    = value_at (plane, x + 1, y);
        const float    size   = ink_max (largest_difference (own, (InkRgb) { 0 }), 1);
        const float    change = largest_difference (own, value_at (plane, x + gap, y + drop)) / size;
        const float    length = ink_rgb_distance (own, (InkRgb) { middle, middle, middle }) / (1 - middle);
        const gboolean empty  = length < 0.1f || ink_rgb_max (own) == ink_rgb_min (own);

        sum.drifting += change > 2.5f * noise + 1e-6f && change < 0.06f;
        sum.stepping += change >= 0.06f;
        sum.rough += ink_min (largest_difference (own, left), largest_difference (own, right)) > 0.002f * size &&
                     largest_difference (own, ink_rgb_mix (left, right, 0.5f)) > 0.003f * size;
        sum.grainy +=
            largest_difference (own, ink_rgb_mix (left, right, 0.5f)) > 0.02f * fabsf (own.g) + 2.5f * levels.step;
        sum.unit += ! empty && fabsf (length - 1) < 0.05f;
        sum.whole += own.r == rintf (own.r);
        sum.negative += ink_rgb_min (own) < -0.05f;
        sum.no_green += fabsf (own.g) < 0.01f;
        sum.no_blue += fabsf (own.b) < 0.01f;
        sum.full_blue += fabsf (own.b - 1) < 0.01f;
        sum.high = ink_max (sum.high, ink_rgb_max (own));
        filled += ! empty;
      }
  return (Traits) { sum.drifting / count,
                    sum.stepping / count,
                    sum.rough / count,
                    sum.grainy / count,
                    sum.unit / MAX (filled, 1),
                    sum.whole / count,
                    sum.negative / count,
                    sum.no_blue / count,
                    sum.full_blue / count,
                    sum.no_green / count,
                    sum.high };
}

static InkRole
role_by_content (const InkPlane *plane, const Traits *traits, gboolean gray)
{
  const gboolean patchwork = traits->drifting < 0.12f * traits->stepping;

  if (traits->drifting + traits->stepping == 0)
    return INK_ROLE_OTHER;
  if (gray && traits->grainy > 0.5f)
    return INK_ROLE_COLOR;
  if (gray)
    return traits->whole > 0.999f && traits->high > 1 && traits->high < 1e6f &&
                   traits->stepping > 0.2f * traits->drifting
               ? INK_ROLE_ID
               : INK_ROLE_DEPTH;
  if (traits->high <= 1 && traits->rough > 0.02f && traits->negative == 0 && ink_depth_is_packed (plane))
    return INK_ROLE_DEPTH;
  if (traits->unit > 0.85f && (! patchwork || traits->unit > 0.97f) &&
      (traits->negative > 0 || ink_normals_are_shifted (plane)))
    return INK_ROLE_NORMAL;
  if (traits->no_blue > 0.999f && traits->no_green > 0.999f)
    return INK_ROLE_DEPTH;
  if (traits->no_blue + traits->full_blue > 0.96f && ! patchwork)
    return INK_ROLE_UV;
  if ((traits->negative > 0.02f || traits->high > 2) && traits->rough < 0.3f && ink_position_is_likely (plane))
    return INK_ROLE_POSITION;
  if (traits->negative > 0.02f)
    return INK_ROLE_OTHER;
  if (ink_color_map_find (plane))
    return INK_ROLE_DEPTH;
  return patchwork && traits->high <= 1 ? INK_ROLE_ID : INK_ROLE_COLOR;
}

static gboolean
is_believable (const InkNameHint *hint, InkRole seen, const Traits *traits, gboolean gray)
{
  if (hint->terse)
    return hint->tag.role == seen;
  if (hint->tag.role == INK_ROLE_DEPTH)
    return gray || seen == INK_ROLE_DEPTH || traits->no_blue > 0.999f;
  return hint->tag.role != INK_ROLE_NORMAL || (! gray && (seen != INK_ROLE_COLOR || traits->unit > 0.5f));
}

InkRoleGuess
ink_recognize (const char *name, const InkPlane *plane)
{
  const InkNameHint hint   = ink_names_read (name);
  const Traits      traits = survey (plane);
  const gboolean    gray   = ink_plane_is_gray (plane);
  const InkRole     seen   = role_by_content (plane, &traits, gray);

  if (hint.rank && is_believable (&hint, seen, &traits, gray))
    return (InkRoleGuess) { hint.tag,
                            1 + hint.rank + 0.5f / (1 + 1e4f * ink_levels_doubt (ink_levels_measure (plane), 1)) };
  /* A normal pass in a gray image is past use, and is no depth map either. */
  if (hint.tag.role == INK_ROLE_NORMAL && gray && ! hint.terse)
    return (InkRoleGuess) { { INK_ROLE_OTHER } };
  return (InkRoleGuess) { { seen }, seen == INK_ROLE_DEPTH ? 1 - traits.rough : 0.5f, gray && seen == INK_ROLE_DEPTH };
}

static int
best_of (const InkRoleGuess *guesses, int count, InkRole role)
{
  int best = -1;

  for (int i = 0; i < count; i++)
    if (guesses[i].tag.role == role && (best < 0 || guesses[i].rank > guesses[best].rank))
      best = i;
  return best;
}

int
ink_recognize_pick (const InkRoleGuess *guesses, int count, InkRole role)
{
  int       best  = best_of (guesses, count, role);
  const int depth = best_of (guesses, count, INK_ROLE_DEPTH);

  if (best < 0 && role == INK_ROLE_DEPTH)
    return best_of (guesses, count, INK_ROLE_POSITION);
  if (best >= 0 || role != INK_ROLE_COLOR)
    return best;
  for (int i = 0; i < count; i++)
    if (guesses[i].gray && i != depth && (best < 0 || guesses[i].rank < guesses[best].rank))
      best = i;
  return best;
}
