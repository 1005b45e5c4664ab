#include "sources/passes/ink-exposure.h"

#include "base/ink-srgb.h"
#include "base/ink-survey.h"
#include "scene/ink-depth.h"

#define SURVEYED 20000

/* The key is the brightness of the light surfaces, and this is where a good exposure puts it. */
#define KEY_SHARE 0.95f
#define GOOD_KEY 0.85f

/* A render whose key lies between the inner two was exposed by its author. Past the outer two it is set wholly right.
 */
#define PLAINLY_DIM 0.2f
#define MAYBE_DIM 0.45f
#define MAYBE_BRIGHT 1.15f
#define PLAINLY_BRIGHT 1.5f

/* Lamps and windows that are more than so many times as bright as the median do not darken the rest. */
#define GLARE 8

/* From the knee on, tones are pressed together so that highlights, up to the second value, keep their modeling. */
#define KNEE 0.75f
#define HIGHLIGHT_SHARE 0.995f
#define BRIGHTEST_WHITE 4

/* Of the pressing, the share that spares the hue. The rest lets highlights pale, as on film. */
#define HUE_KEPT 0.6f

/* OpenEXR's colors are multiplied by alpha, but some programs save them straight. Then a thin pixel at an edge is as
 * bright as the solid one beside it. */
static gboolean
is_premultiplied (const InkPlane *light)
{
  int votes = 8;

  for (int y = 0; y < light->height; y += 1 + light->height / 300)
    for (int x = 1; x + 1 < light->width; x++)
      {
        const float *own = ink_plane_at (light, x, y), *solid = own + (own[7] > own[-1] ? 4 : -4);

        if (own[3] > 0.05f && own[3] < 0.6f && solid[3] > 0.95f && ink_rgb_max (ink_rgb_at (solid)) > 0)
          votes += ink_rgb_max (ink_rgb_at (own)) < sqrtf (own[3]) * ink_rgb_max (ink_rgb_at (solid)) ? 2 : -1;
      }
  return votes > 0;
}

static gboolean
is_surface (const InkPlane *light, const InkPlane *depth, int x, int y)
{
  const float distance = depth ? *ink_plane_at (depth, (int) ((gint64) x * depth->width / light->width),
                                                (int) ((gint64) y * depth->height / light->height))
                               : 1;

  return ink_plane_at (light, x, y)[3] > 0.9f && distance != 0 && ! ink_depth_is_mark (distance);
}

static GArray *
survey_brightness (const InkPlane *light, const InkPlane *depth)
{
  GArray   *values = ink_survey_new ();
  const int step   = ink_survey_step (light->width, light->height, SURVEYED);

  for (int y = 0; y < light->height; y += step)
    for (int x = 0; x < light->width; x += step)
      {
        const float brightness = ink_rgb_max (ink_rgb_at (ink_plane_at (light, x, y)));

        if (is_surface (light, depth, x, y) && isnormal (brightness) && brightness > 0)
          ink_survey_add (values, brightness);
      }
  return values;
}

gboolean
ink_exposure_is_beyond_white (const InkPlane *light)
{
  g_autoptr (GArray) values = survey_brightness (light, NULL);

  return ink_survey_quantile (values, 0.98f, 0) > PLAINLY_BRIGHT;
}

static float
find_gain (GArray *values)
{
  const float key    = ink_survey_quantile (values, KEY_SHARE, GOOD_KEY);
  const float glared = ink_min (key, GLARE * ink_survey_quantile (values, 0.5f, GOOD_KEY));

  return key < GOOD_KEY ? powf (GOOD_KEY / key, ink_smoothstep (MAYBE_DIM, PLAINLY_DIM, key))
                        : powf (GOOD_KEY / glared, ink_smoothstep (MAYBE_BRIGHT, PLAINLY_BRIGHT, glared));
}

/* Reinhard's curve above the knee, which takes @white to 1, and changes nothing if that is 1. */
static inline float
press (float value, float white)
{
  const float over = (ink_min (value, white) - KNEE) * (1 / (1 - KNEE)), most = (white - KNEE) * (1 / (1 - KNEE));

  return value <= KNEE ? value : KNEE + (1 - KNEE) * over * (1 + over * (1 / (most * most))) / (1 + over);
}

/* Without a branch, so that several pixels are done at once. */
INK_HOT static void
develop_row (float *restrict rgba, int count, gboolean premultiplied, float gain, float white)
{
  const float least_alpha = premultiplied ? 0 : 1;

  for (int x = 0; x < count; x++)
    {
      float *const pixel = rgba + 4 * x;
      const float  alpha = ink_saturate (pixel[3]), factor = gain / (alpha > least_alpha ? alpha : 1);
      const float  own[3] = { ink_clamp (pixel[0] * factor, 0, 1e6f), ink_clamp (pixel[1] * factor, 0, 1e6f),
                              ink_clamp (pixel[2] * factor, 0, 1e6f) };
      const float  most = ink_max (ink_rgb_max (ink_rgb_at (own)), KNEE), ratio = press (most, white) / most,
                  spared = HUE_KEPT * white / ink_max (most, white);

      for (int c = 0; c < 3; c++)
        pixel[c] = ink_mix (press (own[c], white), ratio * own[c], spared);
      pixel[3] = alpha;
    }
  ink_srgb_finish_pixels (rgba, count, TRUE);
}

void
ink_exposure_develop (InkPlane *light, InkMetering metering, const InkJob *job)
{
  g_autoptr (GArray) values        = survey_brightness (light, metering.depth);
  const gboolean     premultiplied = is_premultiplied (light);

  /* An empty frame has no say in the shot. */
  InkShot    *shot = values->len ? metering.shot : NULL;
  const float gain = metering.as_set ? 1 : ink_shot_settle (shot, "gain of light", 0, find_gain (values));
  const float white =
      ink_shot_settle (shot, "white of light", 0,
                       ink_clamp (gain * ink_survey_quantile (values, HIGHLIGHT_SHARE, 0), 1, BRIGHTEST_WHITE));

  INK_PARALLEL_FOR (job, y, light->height)
    develop_row (ink_plane_at (light, 0, y), light->width, premultiplied, gain, white);
}
