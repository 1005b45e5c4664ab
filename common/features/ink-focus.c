#include "features/ink-focus.h"

#include "base/ink-survey.h"

/* In units. */
#define CELL 6

/* The detail of what is not named, and of what lies far behind the subject. */
#define UNNAMED 0.3f
#define FAR 0.45f

/* Multiples of the subject's distance between which detail falls away. */
#define FALLS_FROM 1.25f
#define FALLS_TO 2.5f

static float
cell_of (float unit)
{
  return ink_max (CELL * unit, 2);
}

/* Ground is not a thing: its nearness changes steadily down the page, and that of what stands on it does not. */
static float
subject_nearness (const InkScene *scene)
{
  const InkPlane    *nearness = scene->depth.nearness;
  g_autoptr (GArray) votes    = ink_survey_new ();
  const int          step     = ink_survey_step (scene->width, scene->height, 8000);

  for (int y = step; y < scene->height; y += step)
    for (int x = 0; x < scene->width; x += step)
      {
        const float own = *ink_plane_at (nearness, x, y), above = *ink_plane_at (nearness, x, y - step);
        const float aside = ink_vec_length ((InkVec) { 2.0f * x / scene->width - 1, 2.0f * y / scene->height - 1 });

        for (int vote = 0;
             own > 0 && (own - above) * scene->depth.focal < 1.5f * step * own && vote < 4 * (1.1f - aside); vote++)
          ink_survey_add (votes, own);
      }
  return ink_shot_settle (scene->shot, "subject's nearness", 0, ink_survey_quantile (votes, 0.55f, scene->typical));
}

/* The nearest of a few places around @at, so that an outline goes with the thing that it belongs to. */
static InkVec
foremost (const InkPlane *nearness, InkVec at, float reach)
{
  InkVec best = at;

  for (int k = 0; k < 9; k++)
    {
      const int    row  = k / 3;
      const InkVec near = { at.x + (k % 3 - 1) * reach, at.y + (row - 1) * reach };

      best = *ink_plane_under (nearness, near) > *ink_plane_under (nearness, best) ? near : best;
    }
  return best;
}

InkPlane *
ink_focus_find (const InkScene *scene, const InkPlane *ids, const InkObjectList *objects, float simplify, float unit,
                const InkJob *job)
{
  const float cell = cell_of (unit), subject = ids ? 0 : subject_nearness (scene);
  InkPlane   *focus = ink_plane_new ((int) (scene->width / cell) + 1, (int) (scene->height / cell) + 1, 1);

  INK_PARALLEL_FOR (job, row, focus->height)
    for (int column = 0; column < focus->width; column++)
      {
        const InkVec at    = { (column + 0.5f) * cell, (row + 0.5f) * cell },
                     front = foremost (scene->depth.nearness, at, cell);
        const float own    = *ink_plane_under (scene->depth.nearness, front);
        float       detail = 1;

        if (ids)
          detail = ink_object_list_group (objects, (guint) *ink_plane_under (ids, front)) ||
                           ink_object_list_group (objects, (guint) *ink_plane_under (ids, at))
                       ? 1
                       : UNNAMED;
        else if (own > 0)
          detail = ink_mix (1, FAR, ink_saturate (2 * simplify) * ink_smoothstep (FALLS_FROM, FALLS_TO, subject / own));
        *ink_plane_at (focus, column, row) = detail * ink_max (ink_scene_mask (scene, at), UNNAMED);
      }
  return focus;
}

float
ink_focus_at (const InkPlane *focus, float unit, InkVec at)
{
  return ink_plane_sample (focus, ink_vec_scale (at, 1 / cell_of (unit)), 0);
}

float
ink_focus_unmasked (const InkPlane *focus, const InkScene *scene, float unit, InkVec at)
{
  return ink_saturate (ink_focus_at (focus, unit, at) / ink_max (ink_scene_mask (scene, at), 1e-3f));
}
