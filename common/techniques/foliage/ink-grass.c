#include "techniques/foliage/ink-grass.h"

#include "base/ink-noise.h"
#include "base/ink-random.h"
#include "features/ink-anchors.h"
#include "techniques/foliage/ink-botany.h"
#include "techniques/foliage/ink-plants.h"

/* In units. */
#define CELL 9
#define BLADE 13

typedef struct
{
  const InkRelief *relief;
  const InkPlane  *wood;
  const InkFrame  *frame;
  const InkCrowns *crowns;
  float            cell;
} Work;

static gboolean
is_lawn (const Work *work, InkVec at)
{
  const InkRelief *relief = work->relief;
  const InkRgb     color  = ink_scene_color (work->frame->scene, (int) at.x, (int) at.y);

  return ink_botany_is_green (color) &&
         ink_vec3_dot (ink_vec3_at (ink_plane_under (relief->normals, ink_vec_scale (at, 1.0f / relief->grid->step))),
                       relief->up) > 0.9;
}

/* Only at a trunk's foot does the ground below it lie at its own depth. */
static gboolean
is_at_foot (const Work *work, InkVec at, float nearness)
{
  for (int k = -2; k <= 2; k++)
    {
      const InkVec above = ink_vec_step (at, (InkVec) { 8 * k, -7 }, work->frame->unit);

      if (*ink_plane_under (work->wood, ink_vec_scale (above, 1.0f / work->relief->grid->step)) > 0 &&
          fabsf (*ink_plane_under (work->frame->scene->depth.nearness, above) / nearness - 1) < 0.07f)
        return TRUE;
    }
  return FALSE;
}

static void
add_tuft (InkMarks *marks, InkVec at, float size, guint32 id, float width)
{
  const int blades = 3 + id % 4;

  for (int k = 0; k < blades; k++)
    {
      const guint32 own  = ink_hash (id, 10 + k);
      const float   side = 2 * (k + ink_random (own, 0)) / blades - 1,
                  length = size * ink_random_range (own, 1, 0.55f, 1.2f) * (1 - 0.3f * side * side);
      const float lean   = 0.5f * side + 0.3f * ink_random_signed (own, 2) + 0.12f;
      InkPoint    points[5];

      for (int i = 0; i < 5; i++)
        points[i] =
            (InkPoint) { { at.x + 0.45f * size * side + length * lean * i * (i + 2) / 24, at.y - length * i / 4 },
                         width * (1 - 0.15f * i),
                         1 };
      ink_marks_add (marks, (InkStroke) { .id = own, .ends = INK_START_MEETS }, points, 5);
    }
}

static void
sow_row (InkMarks *marks, guint row, gconstpointer data)
{
  const Work     *work   = data;
  const InkScene *scene  = work->frame->scene;
  const float     amount = ((const InkFoliageParams *) work->frame->params)->grass, unit = work->frame->unit;

  for (int column = 0; column * work->cell < scene->width; column++)
    {
      const guint32 id       = ink_hash_cell (work->frame->seed + 70, column, row);
      const InkVec  at       = { (column + ink_random (id, 0)) * work->cell, (row + ink_random (id, 1)) * work->cell };
      const float   nearness = *ink_plane_under (scene->depth.nearness, at),
                  scale      = ink_min (nearness / work->crowns->nearest, 1.5f);
      const float patch =
          ink_smoothstep (0.15f, 0.6f, ink_noise (work->frame->seed, at.x / (130 * unit), at.y / (35 * unit)));

      if (scale > 0.3f && is_lawn (work, at) &&
          ink_random (id, 2) <
              amount * ink_scene_mask (scene, at) * (is_at_foot (work, at, nearness) ? 0.75f : 0.022f * patch / scale))
        add_tuft (marks, at, BLADE * unit * (0.3f + scale), id, 0.75f * sqrtf (scale));
    }
}

static float
spacing_at (InkVec at, gconstpointer data)
{
  const Work *work     = data;
  const float amount   = ((const InkFoliageParams *) work->frame->params)->grass,
              nearness = *ink_plane_under (work->frame->scene->depth.nearness, at);

  return amount > 0 && nearness > 0.3f * work->crowns->nearest && is_lawn (work, at) ? 15 * work->cell / sqrtf (amount)
                                                                                     : 0;
}

static InkMarks *
sow_in_shot (const Work *work)
{
  const InkScene       *scene   = work->frame->scene;
  g_autoptr (InkCharts) charts  = ink_anchors_charts (scene, work->frame->unit, work->frame->job);
  g_autoptr (GArray)    anchors = ink_anchors_sow (
      scene, charts, &(InkSowing) { INK_FOR_GRASS, 4 * work->cell, work->frame->seed, spacing_at, work });
  InkMarks *marks = ink_marks_new ();

  for (const InkAnchor *anchor = (InkAnchor *) anchors->data; anchor < (InkAnchor *) anchors->data + anchors->len;
       anchor++)
    {
      const float scale = ink_min (*ink_plane_under (scene->depth.nearness, anchor->at) / work->crowns->nearest, 1.5f);

      add_tuft (marks, anchor->at, anchor->fade * BLADE * work->frame->unit * (0.3f + scale), anchor->id,
                0.75f * sqrtf (scale * anchor->fade));
    }
  return marks;
}

static void
ink (const InkFrame *frame, G_GNUC_UNUSED gconstpointer placement, InkDrawing *drawing)
{
  const InkPlants *plants = frame->front;
  const Work work = { ink_features_relief (frame->features, frame->job), plants->wood, frame, plants->canopy->crowns,
                      ink_max (CELL * frame->unit, 2) };
  g_autoptr (InkMarks) blades =
      frame->scene->shot ? sow_in_shot (&work)
                         : ink_marks_build ((guint) (frame->scene->height / work.cell), sow_row, &work, frame->job);
  InkPen pen = ink_frame_pen (frame);

  pen.nearness         = NULL;
  pen.params.overshoot = 0;
  ink_frame_add_inked (frame, drawing, N_ ("Grass"), ink_pen_draw (&pen, blades, frame->job));
}

const InkTechnique ink_technique_grass = { .ink = ink };
