#include "sources/passes/ink-mask.h"

#include "base/ink-survey.h"

/* Alpha: below the first a surface is unseen, and from the second on it is drawn in full. */
#define UNSEEN 0.02f
#define SEEN 0.5f

/* Of the surfaces, fewer than the first share of unseen ones are the fringes of leaves. With more than the second, the
 * layer is no picture of them. */
#define FEWEST_UNSEEN 0.02
#define MOST_UNSEEN 0.99

/* An outline lies on the edge of what is seen, and keeps its strength within so many pixels of it. */
#define REACH 2

InkPlane *
ink_mask_decode (const InkPlane *pass, InkRect place, float neutral, const InkJob *job)
{
  InkPlane *mask = ink_plane_new (pass->width, pass->height, 1);

  INK_PARALLEL_FOR (job, y, pass->height)
    for (int x = 0; x < pass->width; x++)
      {
        const float *pixel = ink_plane_at (pass, x, y);
        const float  value = pass->channels == 1 ? *pixel : ink_rgb_luma (ink_rgb_at (pixel));

        *ink_plane_at (mask, x, y) =
            isnan (value) || ! ink_rect_holds (place, x, y) ? 1 : ink_saturate (value) / neutral;
      }
  return mask;
}

static float
alpha_around (const InkPlane *color, int x, int y)
{
  float most = 0;

  for (int dy = -REACH; dy <= REACH && most < SEEN; dy += REACH)
    for (int dx = -REACH; dx <= REACH; dx += REACH)
      most = ink_max (most, ink_plane_clamped (color, x + dx, y + dy)[3]);
  return most;
}

static gboolean
has_unseen (const InkPlane *color, const InkPlane *nearness)
{
  const int step     = ink_survey_step (color->width, color->height, 10000);
  int       surfaces = 0, unseen = 0;

  for (int y = 0; y < color->height; y += step)
    for (int x = 0; x < color->width; x += step)
      if (*ink_plane_at (nearness, x, y) > 0)
        {
          surfaces++;
          unseen += alpha_around (color, x, y) < UNSEEN;
        }
  return unseen > FEWEST_UNSEEN * surfaces && unseen < MOST_UNSEEN * surfaces;
}

/* Marks reach past their surfaces, so the background goes with the surface that is nearest. */
void
ink_mask_hide_unseen (InkPlane **mask, const InkPlane *color, InkPlane *nearness, const InkJob *job)
{
  if (! has_unseen (color, nearness))
    return;

  g_autoptr (InkPlane) painted   = *mask;
  g_autoptr (InkPlane) to_seen   = ink_plane_new (color->width, color->height, 1);
  g_autoptr (InkPlane) to_unseen = ink_plane_new (color->width, color->height, 1);
  InkPlane            *shown     = ink_plane_new (color->width, color->height, 1);

  INK_PARALLEL_FOR (job, y, color->height)
    for (int x = 0; x < color->width; x++)
      if (*ink_plane_at (nearness, x, y) > 0)
        {
          *ink_plane_at (shown, x, y) = ink_smoothstep (UNSEEN, SEEN, alpha_around (color, x, y));
          *ink_plane_at (*ink_plane_at (shown, x, y) > 0.5f ? to_seen : to_unseen, x, y) = 1;
        }
  ink_plane_distance (to_seen, job);
  ink_plane_distance (to_unseen, job);
  for (gsize i = 0; i < ink_plane_pixels (shown); i++)
    shown->data[i] = (nearness->data[i] > 0 ? shown->data[i] : to_seen->data[i] <= to_unseen->data[i]) *
                     (painted ? painted->data[i] : 1);
  for (gsize i = 0; i < ink_plane_pixels (shown); i++)
    nearness->data[i] *= shown->data[i] > 0 || to_seen->data[i] < 2 * REACH || to_unseen->data[i] > 0;
  *mask = shown;
}
