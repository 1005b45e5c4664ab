#include "techniques/foliage/ink-puffs.h"

#include "base/ink-sets.h"
#include "techniques/foliage/ink-botany.h"

/* In units: a cell; the step in depth up to which two cells belong to one thing; and the least fold between two lumps.
 */
#define CELL 3
#define ONE_THING 70
#define FOLD 7

#define OTHER_TINT 0.07f

/* A crown has a hue this strong, and is this much as thick as it is long. */
#define VIVID 0.3f
#define COMPACT 0.09f

/* It is so many units thick, and stands free: this share of its border is far before what lies behind it, and for each
 * part of that, less than this much is near anything but wood. */
typedef struct
{
  float thick, free, bound;
} Rule;

static const Rule surely = { 20, 0.75f, 0.12f }, likely = { 8, 0.45f, 0.3f };

/* Unless it is green, it must have several lumps: this much border within it for each of its own. */
#define LUMPY 0.06f

/* Wood is duller than this, thinner than so many units, and so many times as tall as it is thick. A trunk reaches below
 * its crown by this share of that one's width, as the legs of an animal do not. */
#define DULL 0.55f
#define THICKEST_WOOD 40
#define SLENDER 5
#define TALL 0.6f

typedef struct
{
  InkRgb   color;
  int      cells, border, folds, free, bound; /* The last two are of its border. */
  int      left, right, top, bottom;
  gboolean on_trunk, is_crown;
} Thing;

typedef struct
{
  const InkScene *scene;
  int             step, width, height;
  float           unit;
  float          *nearness;
  InkRgb         *colors;
  guint32        *parents;
  Thing          *things; /* Each at its first cell. */
} Work;

/* In units. */
static float
step_between (const Work *work, float one, float other)
{
  return fabsf (one - other) / (ink_max (one, other) + 1e-30f) * work->scene->depth.focal / work->unit;
}

static gboolean
is_alike (InkRgb one, InkRgb other)
{
  return ink_rgb_distance (ink_rgb_tint (one), ink_rgb_tint (other)) < OTHER_TINT;
}

static float
saturation_of (InkRgb color)
{
  return (ink_rgb_max (color) - ink_rgb_min (color)) / (ink_rgb_max (color) + 0.05f);
}

static Thing *
thing_at (const Work *work, guint32 cell)
{
  return &work->things[work->parents[cell]];
}

/* In cells. */
static float
thickness_of (const Thing *thing)
{
  return 2.0f * thing->cells / MAX (thing->border, 1);
}

static void
find_things (const Work *work)
{
  const guint32 count = work->width * work->height;

  ink_sets_start (work->parents, count);
  for (guint32 i = 0; i < count; i++)
    for (int axis = 0; axis < 2 && work->nearness[i] > 0; axis++)
      {
        const guint32 next = i + (axis ? work->width : 1);

        if ((axis ? next < count : next % work->width > 0) && work->nearness[next] > 0 &&
            step_between (work, work->nearness[i], work->nearness[next]) < ONE_THING &&
            is_alike (work->colors[i], work->colors[next]))
          ink_sets_join (work->parents, i, next);
      }
  for (guint32 i = 0; i < count; i++)
    {
      Thing    *thing = &work->things[work->parents[i] = ink_sets_root (work->parents, i)];
      const int x = i % work->width, y = i / work->width;

      if (thing->cells++ == 0)
        thing->left = x, thing->top = y;
      thing->color  = ink_rgb_mix (thing->color, work->colors[i], 1.0f / thing->cells);
      thing->left   = MIN (thing->left, x);
      thing->right  = MAX (thing->right, x);
      thing->bottom = y;
    }
}

static gboolean
is_wood (const Work *work, const Thing *thing)
{
  return thickness_of (thing) * work->step < THICKEST_WOOD * work->unit && saturation_of (thing->color) < DULL &&
         ! ink_botany_is_green (thing->color) && thing->bottom - thing->top > SLENDER * thickness_of (thing);
}

/* Borders are counted first, since they tell what is wood. */
static void
survey_borders (const Work *work, gboolean contacts)
{
  for (int y = 1; y + 1 < work->height; y++)
    for (guint32 i = y * work->width + 1; i + 1 < (y + 1u) * work->width; i++)
      for (int way = 0; way < 4 && work->nearness[i] > 0; way++)
        {
          const int    offset = (int) ink_vec_way (way).x + (int) ink_vec_way (way).y * work->width;
          Thing       *own    = thing_at (work, i);
          const Thing *other  = thing_at (work, i + offset);

          if (! contacts)
            {
              own->border += own != other;
              own->folds += own == other && own == thing_at (work, i - offset) &&
                            step_between (work, 2 * work->nearness[i],
                                          work->nearness[i + offset] + work->nearness[i - offset]) > FOLD;
            }
          else if (own != other && is_wood (work, other) &&
                   step_between (work, work->nearness[i], work->nearness[i + offset]) < ONE_THING)
            own->on_trunk |= other->bottom - own->bottom > TALL * (own->right - own->left);
          else if (own != other && step_between (work, work->nearness[i], work->nearness[i + offset]) < ONE_THING)
            own->bound++;
          else if (own != other)
            own->free += work->nearness[i] > work->nearness[i + offset];
        }
}

static gboolean
may_be_crown (const Work *work, const Thing *thing, const Rule *rule)
{
  return thing->cells && saturation_of (thing->color) > VIVID && thing->color.b < ink_rgb_max (thing->color) &&
         thickness_of (thing) * work->step > rule->thick * work->unit &&
         thickness_of (thing) > COMPACT * MAX (thing->right - thing->left, thing->bottom - thing->top) &&
         thing->free > rule->free * thing->border && thing->bound < rule->bound * thing->free;
}

/* One sure tree tells the color of the others. */
static gboolean
choose_crowns (const Work *work)
{
  g_autoptr (GArray) sure = g_array_new (FALSE, FALSE, sizeof (InkRgb));
  Thing *const       end  = work->things + work->width * work->height;

  for (const Thing *thing = work->things; thing < end; thing++)
    if (may_be_crown (work, thing, &surely) && thing->on_trunk &&
        (ink_botany_is_green (thing->color) || thing->folds > LUMPY * thing->border))
      g_array_append_val (sure, thing->color);
  for (Thing *thing = work->things; thing < end; thing++)
    for (guint k = 0; k < sure->len && may_be_crown (work, thing, &likely) && ! thing->is_crown; k++)
      thing->is_crown = is_alike (thing->color, g_array_index (sure, InkRgb, k));
  return sure->len > 0;
}

/* A pixel at a crown's rim may belong to a cell beside its own. */
static gboolean
is_on_crown (const Work *work, int x, int y)
{
  const InkVec at = { x + 0.5f, y + 0.5f };

  for (int k = 0; k < 9; k++)
    {
      const guint32 cell = CLAMP (y / work->step + k / 3 - 1, 0, work->height - 1) * work->width +
                           CLAMP (x / work->step + k % 3 - 1, 0, work->width - 1);

      if (thing_at (work, cell)->is_crown &&
          step_between (work, *ink_plane_under (work->scene->depth.nearness, at), work->nearness[cell]) < ONE_THING &&
          ink_rgb_distance (ink_rgb_tint (ink_botany_color (work->scene, at)), ink_rgb_tint (work->colors[cell])) <
              2 * OTHER_TINT)
        return TRUE;
    }
  return FALSE;
}

void
ink_puffs_find (const InkScene *scene, InkPlane *leafy, float unit, const InkJob *job)
{
  const int step = MAX (2, (int) (CELL * unit + 0.5f)), width = scene->width / step + 1,
            height             = scene->height / step + 1;
  g_autofree float   *nearness = g_new0 (float, width *height);
  g_autofree InkRgb  *colors   = g_new0 (InkRgb, width * height);
  g_autofree guint32 *parents  = g_new0 (guint32, width * height);
  g_autofree Thing   *things   = g_new0 (Thing, width * height);
  const Work          work     = { scene, step, width, height, unit, nearness, colors, parents, things };

  INK_PARALLEL_FOR (job, row, height)
    for (int column = 0; column < width; column++)
      {
        const InkVec at = { (column + 0.5f) * step, (row + 0.5f) * step };

        nearness[row * width + column] = *ink_plane_under (scene->depth.nearness, at);
        colors[row * width + column]   = ink_botany_color (scene, at);
      }
  find_things (&work);
  survey_borders (&work, FALSE);
  survey_borders (&work, TRUE);
  if (choose_crowns (&work))
    INK_PARALLEL_FOR (job, y, scene->height)
      for (int x = 0; x < scene->width; x++)
        if (is_on_crown (&work, x, y))
          *ink_plane_at (leafy, x, y) = 1;
}
