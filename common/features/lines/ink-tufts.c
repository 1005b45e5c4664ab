#include "features/lines/ink-tufts.h"

#include "base/ink-random.h"
#include "base/ink-survey.h"
#include "features/lines/ink-thickets.h"

/* In units: the cell in which lightness is measured, the size of a hollow, and how far aside the thicket's body is
 * felt for. */
#define CELL 3
#define HOLLOW 11
#define ASIDE 30

/* The shares of a thicket that are hollow, and that are deep. */
#define SHADED 0.46f
#define DEEP 0.1f

/* The most of the lightness around them that those places have. An evenly lit thicket has none. */
#define LIGHTEST_SHADED 0.97f
#define LIGHTEST_DEEP 0.85f

/* In units: how far apart tufts stand, and how long and how far apart their strokes are. */
#define TUFT 11.5f
#define BLADE 15
#define BLADES_APART 2.8f
#define BLADES 3

static void
add_tuft (InkChains *strokes, InkVec at, InkVec way, float depth, guint32 id, float unit)
{
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (InkLink));

  for (int k = 0; k < BLADES; k++)
    {
      const float aside  = k - (BLADES - 1) / 2.0f,
                  length = ink_max (BLADE * unit * ink_random_range (id, k, 0.65f, 1.2f), 3);
      const InkVec root  = ink_vec_step (ink_vec_step (at, ink_vec_right (way), aside * BLADES_APART * unit), way,
                                         -length / 2),
                   own   = ink_vec_turn (way, 0.22f * aside);

      g_array_set_size (links, 0);
      for (int n = 0; n < length; n++)
        g_array_append_val (links, ((InkLink) { ink_vec_step (root, own, n), INK_EDGE_MARKING, INK_EDGE_STRONG, 1,
                                                .weight = ink_mix (0.6f, 1.05f, depth) }));
      ink_chains_add (strokes, (InkChain) { .count = links->len, .meets = { TRUE } }, (InkLink *) links->data);
    }
}

/* Each is a weighted sum and its weight. */
static float
relative_lightness (const float *own, const float *usual)
{
  return own[0] * usual[1] / (usual[0] * own[1] + 1e-9f);
}

/* Where a thicket is darker than it is around. The tufts hang outward, away from where it is thickest. */
InkChains *
ink_tufts_find (const InkScene *scene, const InkPlane *thickets, float unit, const InkJob *job)
{
  const float          apart = ink_max (TUFT * unit, 3), step = ink_max (CELL * unit, 1);
  g_autoptr (InkPlane) close   = ink_plane_new ((int) (scene->width / step) + 1, (int) (scene->height / step) + 1, 2);
  InkChains           *strokes = ink_chains_new ();

  for (guint i = 0; i < ink_plane_pixels (close); i++)
    {
      const int    row = i / close->width;
      const InkVec at  = { (i % close->width + 0.5f) * step, (row + 0.5f) * step };

      if (ink_thickets_at (thickets, unit, at) > 0.5f &&
          *ink_plane_under (scene->depth.nearness, at) > 0.7f * scene->typical)
        ((InkVec *) close->data)[i] =
            (InkVec) { ink_min (ink_rgb_luma (ink_scene_color (scene, (int) at.x, (int) at.y)), 0.6f), 1 };
    }

  g_autoptr (InkPlane) wide = ink_plane_copy (close);

  ink_plane_blur (close, HOLLOW * unit / step, job);
  ink_plane_blur (wide, 10 * HOLLOW * unit / step, job);

  g_autoptr (GArray) survey = ink_survey_new ();

  for (gsize i = 0; i < ink_plane_pixels (close); i += 5)
    if (close->data[2 * i + 1] > 0.7f)
      ink_survey_add (survey, relative_lightness (close->data + 2 * i, wide->data + 2 * i));

  const float deep   = ink_min (ink_survey_quantile (survey, DEEP, 0), LIGHTEST_DEEP),
              shaded = ink_clamp (ink_survey_quantile (survey, SHADED, 0), deep + 0.01f, LIGHTEST_SHADED);

  for (int row = 0; row * apart < scene->height; row++)
    for (int column = 0; column * apart < scene->width; column++)
      {
        const guint32 id  = ink_hash_cell (0, column, row);
        const InkVec  at  = { (column + ink_random (id, 10)) * apart, (row + ink_random (id, 11)) * apart },
                     cell = ink_vec_scale (at, 1 / step);
        const float *own = ink_plane_under (close, cell), *usual = ink_plane_under (wide, cell);
        const float  depth   = ink_smoothstep (shaded, deep, relative_lightness (own, usual));
        const float  outward = ink_plane_under (wide, (InkVec) { cell.x - ASIDE * unit / step, cell.y })[1] -
                              ink_plane_under (wide, (InkVec) { cell.x + ASIDE * unit / step, cell.y })[1];

        if (own[1] > 0.7f && depth > ink_random_range (id, 12, 0.1f, 0.7f))
          add_tuft (strokes, at,
                    ink_vec_turn (ink_vec_unit ((InkVec) { ink_clamp (14 * outward, -1.4f, 1.4f), 0.8f }),
                                  0.3f * ink_random_signed (id, 13)),
                    depth, id, unit);
      }
  return strokes;
}
