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
  const float over = (ink_min (value, white) - KNEE) / (1 - KNEE), most = (white - KNEE) / (1 - KNEE);

  return value <= KNEE ? value : KNEE + (1 - KNEE) * over * (1 + over / (most * most)) / (1 + over);
}

static void
press_pixel (float *pixel, float white)
{
  for (int c = 0; c < 3; c++)
    pixel[c] = ink_clamp (pixel[c], 0, 1e6f);

  const float most = ink_rgb_max (ink_rgb_at (pixel)), ratio = press (most, white) / most;

  for (int c = 0; ratio < 1 && c < 3; c++)
    pixel[c] = ink_mix (press (pixel[c], white), ratio * pixel[c], HUE_KEPT / ink_max (most / white, 1));
}

static void
develop_row (InkFour *pixels, int count, gboolean premultiplied, float gain, float white)
{
  for (InkFour *pixel = pixels; pixel < pixels + count; pixel++)
    {
      const float   alpha  = ink_saturate ((*pixel)[3]);
      const InkFour scaled = *pixel * (premultiplied && alpha > 0 && alpha < 1 ? gain / alpha : gain);
      const float   most   = ink_max (scaled[0], ink_max (scaled[1], ink_max (scaled[2], 0)));

      *pixel = (InkFour) { scaled[0], scaled[1], scaled[2], alpha };
      if (most > KNEE)
        press_pixel ((float *) pixel, white);
    }
  ink_srgb_finish_pixels ((float *) pixels, count, TRUE);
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
    develop_row ((InkFour *) ink_plane_at (light, 0, y), light->width, premultiplied, gain, white);
}
