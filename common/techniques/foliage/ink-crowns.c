#include "techniques/foliage/ink-crowns.h"

#include "base/ink-survey.h"
#include "techniques/foliage/ink-leafy.h"
#include "techniques/foliage/ink-species.h"

/* The radius of the smallest sky hole, and of the thinnest bough, that are kept; in units. */
#define LEAST_HOLE 4.2f
#define LEAST_BOUGH 1.9f

static void
measure (InkCrowns *crowns, const InkFrame *frame)
{
  const InkScene    *scene  = frame->scene;
  const int          step   = (int) crowns->cell;
  g_autoptr (GArray) survey = ink_survey_new ();

  for (gsize i = 0; i < ink_plane_pixels (crowns->leafy); i++)
    if (crowns->leafy->data[i] > 0 && (int) crowns->area++ % 37 == 0)
      ink_survey_add (survey, scene->depth.nearness->data[i]);
  crowns->nearest =
      ink_shot_settle (scene->shot, "nearest leaves", 0, ink_survey_quantile (survey, 0.99f, scene->typical));
  crowns->area = ink_shot_settle (scene->shot, "area of leaves", 0, crowns->area);
  crowns->haze = ink_plane_new (scene->width / step + 1, scene->height / step + 1, 2);
  for (int y = 0; y < scene->height; y += step)
    for (int x = 0; x < scene->width; x += step)
      if (*ink_plane_at (crowns->leafy, x, y) > 0)
        *(InkVec *) ink_plane_at (crowns->haze, x / step, y / step) =
            (InkVec) { 1, ink_crowns_height (crowns, *ink_plane_at (scene->depth.nearness, x, y)) };
  ink_plane_blur (crowns->haze, 30 * frame->unit / step, frame->job);
}

gboolean
ink_crowns_lie_behind (const InkCrowns *crowns, InkVec at, float nearness)
{
  const float *haze = ink_plane_under (crowns->haze, ink_vec_scale (at, 1 / crowns->cell));

  return haze[1] < haze[0] * ink_crowns_height (crowns, nearness);
}

gboolean
ink_crowns_hold (const InkCrowns *crowns, InkVec at, float nearness, float unit)
{
  const float *haze = ink_plane_under (crowns->haze, ink_vec_scale (at, 1 / crowns->cell));

  return haze[0] > 0.06f && fabsf (ink_crowns_height (crowns, nearness) - haze[1] / haze[0] + 50 * unit) < 230 * unit;
}

/* What is not a leaf is opened, in the sense of morphology. */
static void
find_room (InkCrowns *crowns, const InkFrame *frame)
{
  const float hole = ink_max (LEAST_HOLE * frame->unit, 1.5f), bough = ink_max (LEAST_BOUGH * frame->unit, 1.2f);
  InkPlane   *room = crowns->room = ink_plane_copy (crowns->leafy);

  ink_plane_distance (room, frame->job);
  INK_PARALLEL_FOR (frame->job, y, room->height)
    for (int x = 0; x < room->width; x++)
      {
        float *own = ink_plane_at (room, x, y);

        *own = *own > hole ||
               (*own > bough && ink_crowns_hold (crowns, (InkVec) { x, y },
                                                 *ink_plane_at (frame->scene->depth.nearness, x, y), frame->unit));
      }
  ink_plane_distance (room, frame->job);
  INK_PARALLEL_FOR (frame->job, y, room->height)
    for (int x = 0; x < room->width; x++)
      *ink_plane_at (room, x, y) = *ink_plane_at (crowns->leafy, x, y) > 0
                                       ? ink_max (*ink_plane_at (room, x, y) - hole, 1)
                                       : *ink_plane_at (room, x, y) - hole;
}

InkCrowns *
ink_crowns_find (const InkFrame *frame, GError **error)
{
  InkPlane *leafy = ink_leafy_find (frame, error);

  if (! leafy)
    return NULL;

  const InkCamera *camera = ink_features_camera (frame->features, frame->job);
  const float      side   = MAX (leafy->width, leafy->height);
  InkCrowns       *crowns = g_new (InkCrowns, 1);

  *crowns       = (InkCrowns) { frame->scene->depth.nearness, leafy, .cell = floorf (ink_max (6 * frame->unit, 2)),
                                .focal = ink_clamp (camera->fitted && ! camera->orthographic ? camera->focal
                                                                                             : frame->scene->depth.focal,
                                                    0.2f * side, 50 * side) };
  crowns->focal = ink_shot_settle (frame->scene->shot, "focal length for leaves", 0, crowns->focal);
  measure (crowns, frame);
  find_room (crowns, frame);
  crowns->kinds = ink_species_find (frame, leafy, (int) crowns->cell);
  return crowns;
}

void
ink_crowns_free (InkCrowns *crowns)
{
  ink_plane_unref (crowns->leafy);
  ink_plane_unref (crowns->room);
  ink_plane_unref (crowns->haze);
  ink_plane_unref (crowns->kinds);
  g_free (crowns);
}
