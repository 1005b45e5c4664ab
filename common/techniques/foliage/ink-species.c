#include "techniques/foliage/ink-species.h"

#include "base/ink-sets.h"
#include "techniques/foliage/ink-botany.h"

/* Leaves within so many squares and so many units of depth belong to one plant, if their tints are this close. */
#define REACH 4
#define ONE_PLANT 160
#define OTHER_TINT 0.12f

/* A conifer is at least this much as tall as it is wide, and its top third has at most this share of the leaves that
 * the others have on average. */
#define UPRIGHT 1.05f
#define POINTED 0.62f

/* Fronds run on over this share of a plant that fills less than this share of its box. */
#define LONG_LEAVES 0.5f
#define AIRY 0.42f

/* A spray that is so many times smaller than the largest plant, and like it, is a piece of that. */
#define STRAY 25

typedef struct
{
  InkRgb           color;
  int              cells, running, thirds[3];
  int              left, right, top, bottom;
  guint32          object;
  InkPrimitiveKind named;
  float            size;
} Plant;

static InkPrimitiveKind
kind_of (const Plant *plant)
{
  const int    width = plant->right - plant->left + 1, height = plant->bottom - plant->top + 1;
  const InkRgb color = plant->color;

  if (plant->named != INK_PRIMITIVE_AUTO)
    return plant->named;
  if (color.r > 1.2f * color.g && color.b > 0.75f * color.g)
    return INK_PRIMITIVE_BLOSSOM;
  if (height > UPRIGHT * width && plant->thirds[0] < POINTED * (plant->thirds[1] + plant->thirds[2]) / 2)
    return INK_PRIMITIVE_NEEDLES;
  return plant->running > LONG_LEAVES * plant->cells && plant->cells < AIRY * width * height ? INK_PRIMITIVE_FROND
                                                                                             : INK_PRIMITIVE_LEAF;
}

static InkVec
place_of (const InkPlane *kinds, int step, guint32 cell)
{
  const int column = cell % kinds->width, row = cell / kinds->width;

  return (InkVec) { (column + 0.5f) * step, (row + 0.5f) * step };
}

static void
join_plants (const InkFrame *frame, const InkPlane *leafy, const InkPlane *kinds, int step, guint32 *parents)
{
  const InkScene *scene = frame->scene;
  const guint32   count = ink_plane_pixels (kinds);

  ink_sets_start (parents, count);
  for (guint32 i = 0; i < count; i++)
    for (int k = 0; k < 2 * REACH && *ink_plane_under (leafy, place_of (kinds, step, i)) > 0; k++)
      {
        const guint32 next = i + (1 + k / 2) * (k % 2 ? kinds->width : 1);

        if (next >= count || next % kinds->width < i % kinds->width ||
            *ink_plane_under (leafy, place_of (kinds, step, next)) == 0)
          continue;

        const InkVec at = place_of (kinds, step, i), other = place_of (kinds, step, next);
        const float  own = *ink_plane_under (scene->depth.nearness, at);

        if (fabsf (own - *ink_plane_under (scene->depth.nearness, other)) * scene->depth.focal <
                ONE_PLANT * frame->unit * own &&
            ink_rgb_distance (ink_rgb_tint (ink_botany_color (scene, at)),
                              ink_rgb_tint (ink_botany_color (scene, other))) < OTHER_TINT)
          ink_sets_join (parents, i, next);
      }
}

static void
count_cell (const InkFrame *frame, const InkBotany *botany, Plant *plant, InkVec at, int column, int row)
{
  const InkPrimitiveKind named = ink_botany_naming (botany, (int) at.x, (int) at.y).kind;

  if (plant->cells++ == 0)
    *plant = (Plant) { .cells = 1, .left = column, .top = row, .object = ink_scene_object (frame->scene, at), named };
  plant->color  = ink_rgb_mix (plant->color, ink_botany_color (frame->scene, at), 1.0f / plant->cells);
  plant->left   = MIN (plant->left, column);
  plant->right  = MAX (plant->right, column);
  plant->bottom = row;
  plant->named  = MIN (plant->named, named);
  plant->running += ink_botany_runs_on (frame->scene, at, frame->unit);
}

/* Each square takes the mark of the largest plant near it. */
static void
spread (InkPlane *kinds, const Plant *plants, const guint32 *parents)
{

  for (guint32 i = 0; i < ink_plane_pixels (kinds); i++)
    {
      const Plant *plant = &plants[parents[i]];

      for (int k = 0; plant->cells && k < ink_square (2 * REACH + 1); k++)
        {
          float *near = ink_plane_clamped (kinds, (int) (i % kinds->width) + k % (2 * REACH + 1) - REACH,
                                           (int) (i / kinds->width) + k / (2 * REACH + 1) - REACH);

          if (plant->size > near[1])
            *(InkVec *) near = (InkVec) { plant->named, plant->size };
        }
    }
}

InkPlane *
ink_species_find (const InkFrame *frame, const InkPlane *leafy, int step)
{
  InkPlane             *kinds   = ink_plane_new (leafy->width / step + 1, leafy->height / step + 1, 2);
  const guint32         count   = ink_plane_pixels (kinds);
  g_autoptr (InkBotany) botany  = ink_botany_new (frame->scene);
  g_autofree guint32   *parents = g_new (guint32, count);
  g_autofree Plant     *plants  = g_new0 (Plant, count);
  const Plant          *largest = plants;

  join_plants (frame, leafy, kinds, step, parents);
  for (guint32 i = 0; i < count; i++)
    {
      parents[i]         = ink_sets_root (parents, i);
      kinds->data[2 * i] = INK_PRIMITIVE_LEAF;
      if (*ink_plane_under (leafy, place_of (kinds, step, i)) > 0)
        count_cell (frame, botany, &plants[parents[i]], place_of (kinds, step, i), i % kinds->width, i / kinds->width);
    }
  for (guint32 i = 0; i < count; i++)
    {
      Plant *plant = &plants[parents[i]];

      if (plant->cells)
        plant->thirds[3 * ((int) (i / kinds->width) - plant->top) / (plant->bottom - plant->top + 1)]++;
      largest = plant->cells > largest->cells ? plant : largest;
    }
  for (Plant *plant = plants; plant < plants + count; plant++)
    if (plant->cells)
      {
        const Plant *model =
            plant->object == largest->object && plant->cells * STRAY < largest->cells &&
                    ink_rgb_distance (ink_rgb_tint (plant->color), ink_rgb_tint (largest->color)) < 2 * OTHER_TINT
                ? largest
                : plant;

        plant->size = step * sqrtf (model->cells);
        /* Without IDs, nothing tells which plant of the last frame it is, so in a shot all share a mark. */
        plant->named =
            (InkPrimitiveKind) ink_shot_settle (frame->scene->shot, "mark of a plant", plant->object, kind_of (model));
      }
  spread (kinds, plants, parents);
  return kinds;
}
