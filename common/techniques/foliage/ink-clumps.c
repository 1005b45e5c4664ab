#include "techniques/foliage/ink-clumps.h"

#include "base/ink-random.h"

/* Primitives within this many radii belong to one crown, which has at least so many. */
#define LINK 3.2f
#define LEAST_CROWN 25
#define MOST_CLUMPS 300

/* A crown or a clump. */
typedef struct
{
  InkVec3 middle;
  float   radius;
  int     count;
  InkRgb  color;
} Group;

/* A crown's primitives lie together. */
typedef struct
{
  InkPrimitive *members;
  Group         whole;
} Crown;

static InkVec3
place_of (const InkPrimitive *primitive)
{
  return (InkVec3) { primitive->at.x, primitive->at.y, primitive->height };
}

/* Depth counts half, since leaves that are seen side by side may be far apart in it. */
static float
square_between (InkVec3 a, InkVec3 b)
{
  return ink_square (a.x - b.x) + ink_square (a.y - b.y) + ink_square (0.5f * (a.z - b.z));
}

static int
by_crown (gconstpointer a, gconstpointer b)
{
  return ((const InkPrimitive *) a)->crown - ((const InkPrimitive *) b)->crown;
}

/* Numbers the primitives that hang together with @first as @crown, and leaves them in @members. */
static void
gather (InkPrimitive *all, const InkBuckets *buckets, int first, int crown, GArray *members)
{
  all[first].crown = crown;
  g_array_append_val (g_array_set_size (members, 0), first);
  for (guint i = 0; i < members->len; i++)
    {
      const InkPrimitive *own = &all[g_array_index (members, int, i)];

      for (InkNearby nearby = ink_nearby_start (buckets, own->at, LINK * own->radius); ink_nearby_next (&nearby);)
        if (! all[nearby.item].crown &&
            square_between (place_of (own), place_of (&all[nearby.item])) < ink_square (LINK * own->radius))
          {
            all[nearby.item].crown = crown;
            g_array_append_val (members, nearby.item);
          }
    }
}

/* Strays join the crown of the nearest that has one; those with none near make one together. */
static void
find_crowns (GArray *primitives, const InkScene *scene)
{
  InkPrimitive          *all     = (InkPrimitive *) primitives->data;
  g_autoptr (InkBuckets) buckets = ink_buckets_new (scene->width, scene->height, ink_max (2 * all->radius, 4));
  g_autoptr (GArray)     members = g_array_new (FALSE, FALSE, sizeof (int));
  g_autofree guint8     *stray   = g_new0 (guint8, primitives->len);

  for (guint i = 0; i < primitives->len; i++)
    ink_buckets_add (buckets, all[i].at);
  for (guint i = 0; i < primitives->len; i++)
    if (! all[i].crown)
      {
        gather (all, buckets, i, i + 1, members);
        for (guint k = 0; k < members->len; k++)
          stray[g_array_index (members, int, k)] = members->len < LEAST_CROWN;
      }
  for (guint i = 0; i < primitives->len; i++)
    {
      float nearest = G_MAXFLOAT;

      all[i].crown *= ! stray[i];
      for (InkNearby nearby = ink_nearby_start (buckets, all[i].at, 6 * all[i].radius);
           stray[i] && ink_nearby_next (&nearby);)
        if (! stray[nearby.item] && square_between (place_of (&all[i]), place_of (&all[nearby.item])) < nearest)
          {
            nearest      = square_between (place_of (&all[i]), place_of (&all[nearby.item]));
            all[i].crown = all[nearby.item].crown;
          }
    }
  g_array_sort (primitives, by_crown);
}

/* Each member's clump is an index into @groups. */
static void
measure (const InkPrimitive *members, int count, Group *groups, int n_groups)
{
  memset (groups, 0, n_groups * sizeof (Group));
  for (const InkPrimitive *each = members; each < members + count; each++)
    {
      Group *group = &groups[each->clump];

      group->count++;
      group->middle = ink_vec3_step (group->middle, ink_vec3_sub (place_of (each), group->middle), 1.0 / group->count);
      group->color  = ink_rgb_mix (group->color, each->color, 1.0f / group->count);
    }
  for (const InkPrimitive *each = members; each < members + count; each++)
    groups[each->clump].radius +=
        ink_square (each->at.x - groups[each->clump].middle.x) + ink_square (each->at.y - groups[each->clump].middle.y);
  for (int i = 0; i < n_groups; i++)
    groups[i].radius = sqrtf (2 * groups[i].radius / MAX (groups[i].count, 1)) + 1e-3f;
}

/* By k-means. There are as many as fit into the crown's outline, at @size primitives' radii across. To be @steady, they
 * start from the same primitives in each frame, and hardly move. */
static Group *
find_clumps (const Crown *crown, float size, gboolean steady, const InkJob *job)
{
  const int count  = crown->whole.count;
  float     radius = 0;

  for (int i = 0; i < count; i++)
    radius += crown->members[i].radius / count;

  const int wanted = (int) ink_clamp (0.8f * INK_PI * ink_square (crown->whole.radius / (size * radius)), 1,
                                      MIN (count / 8 + 1, MOST_CLUMPS));
  Group    *clumps = g_new0 (Group, wanted);

  if (steady)
    qsort (crown->members, count, sizeof (InkPrimitive), ink_primitive_compare_ids);
  for (int k = 0; k < wanted; k++)
    clumps[k].middle = place_of (&crown->members[steady ? k : (gint64) count * (2 * k + 1) / (2 * wanted)]);
  for (int round = 0; round < (steady ? 2 : 10); round++)
    {
      INK_PARALLEL_FOR (job, i, count)
        {
          InkPrimitive *each = &crown->members[i];

          for (int k = 0; k < wanted; k++)
            if (square_between (place_of (each), clumps[k].middle) <
                square_between (place_of (each), clumps[each->clump].middle))
              each->clump = k;
        }
      measure (crown->members, count, clumps, wanted);
    }
  return clumps;
}

static InkVec
offset_in (const Group *group, const InkPrimitive *primitive)
{
  return ink_vec_scale (ink_vec_sub (primitive->at, (InkVec) { group->middle.x, group->middle.y }), 1 / group->radius);
}

/* One for all trees: the side on which their crowns are brighter, with a bias to above. */
static InkVec
fit_light (const GArray *crowns)
{
  InkVec sum = { 0, -1e-6f };

  for (const Crown *crown = (Crown *) crowns->data; crown < (Crown *) crowns->data + crowns->len; crown++)
    for (const InkPrimitive *each = crown->members; each < crown->members + crown->whole.count; each++)
      sum = ink_vec_step (sum, offset_in (&crown->whole, each),
                          ink_rgb_luma (each->color) - ink_rgb_luma (crown->whole.color));
  return ink_vec_unit (ink_vec_add (ink_vec_unit (sum), (InkVec) { 0, -0.25f }));
}

typedef struct
{
  float value;
  int   index;
} Score;

static int
lower_first (gconstpointer a, gconstpointer b)
{
  const Score *one = a, *other = b;

  return one->value != other->value ? (one->value > other->value ? 1 : -1) : one->index - other->index;
}

/* Leaves hang outward, needles sweep along their boughs, and fronds spring from the crown's middle. */
static InkVec
way_of (const InkPrimitive *primitive, InkVec in_crown, InkVec in_clump)
{
  const float chance = ink_random_signed (primitive->id, 3);

  switch (primitive->kind)
    {
    case INK_PRIMITIVE_LEAF:
      return ink_vec_turn (ink_vec_unit (ink_vec_add (ink_vec_add (in_crown, in_clump), (InkVec) { 0, 0.75f })),
                           0.75f * chance);
    case INK_PRIMITIVE_NEEDLES:
      return ink_vec_turn (ink_vec_unit ((InkVec) { 2.6f * in_crown.x + 0.6f * in_clump.x, 0.3f + 0.45f * in_clump.y }),
                           0.3f * chance);
    case INK_PRIMITIVE_FROND:
      return ink_vec_turn (ink_vec_unit ((InkVec) { in_crown.x, in_crown.y + 0.4f * fabsf (in_crown.x) }),
                           0.2f * chance);
    default:
      return ink_vec_turn ((InkVec) { 1, 0 }, INK_PI * chance);
    }
}

/* Shade is a rank, so that every tree has light, half-tone and dark in the same measure. */
static void
shade_crown (const Crown *crown, const InkFrame *frame, const InkSun *sun, InkVec light)
{
  const InkFoliageParams *params = frame->params;
  const int               count  = crown->whole.count;
  g_autofree Group       *clumps = find_clumps (crown, params->clump_size, frame->scene->shot != NULL, frame->job);
  g_autofree Score       *scores = g_new0 (Score, count);
  const InkVec            above  = ink_vec_unit (ink_vec_add (light, (InkVec) { 0, -0.9f }));
  float                   mean = 0, variance = 1e-5f;

  for (int i = 0; i < count; i++)
    {
      const InkPrimitive *each = &crown->members[i];

      scores[i] = (Score) { sun ? ink_min (ink_sun_depth (sun, each->at, each->height) / crown->whole.radius, 1)
                                : -ink_rgb_luma (each->color),
                            i };
      mean += scores[i].value / count;
    }
  for (int i = 0; i < count; i++)
    variance += ink_square (scores[i].value - mean) / count;
  for (int i = 0; i < count; i++)
    {
      InkPrimitive *each     = &crown->members[i];
      const Group  *clump    = &clumps[each->clump];
      const InkVec  in_crown = offset_in (&crown->whole, each), in_clump = offset_in (clump, each);

      scores[i].value = 0.36f * (scores[i].value - mean) / sqrtf (variance) - 0.92f * ink_vec_dot (in_crown, light) -
                        1.6f * ink_vec_dot (in_clump, above) -
                        0.25f * ink_clamp ((each->height - clump->middle.z) / clump->radius, -1.5f, 1.5f);
      each->way   = way_of (each, in_crown, in_clump);
      each->span  = 2 * crown->whole.radius;
      each->color = ink_rgb_mix (clump->color, crown->whole.color, 0.5f);
    }
  qsort (scores, count, sizeof *scores, lower_first);
  for (int i = 0; i < count; i++)
    crown->members[scores[i].index].shade = (i + 0.5f) / count;
}

void
ink_clumps_shade (GArray *primitives, const InkFrame *frame, InkSun *sun)
{
  InkPrimitive      *all    = (InkPrimitive *) primitives->data;
  g_autoptr (GArray) crowns = g_array_new (FALSE, FALSE, sizeof (Crown));

  if (primitives->len)
    find_crowns (primitives, frame->scene);
  for (guint first = 0, end = 0; first < primitives->len; first = end)
    {
      Crown crown = { all + first };

      while (end < primitives->len && all[end].crown == all[first].crown)
        end++;
      measure (crown.members, end - first, &crown.whole, 1);
      g_array_append_val (crowns, crown);
      for (guint i = first; sun && i < end; i++)
        if (! all[i].backing)
          {
            ink_sun_add (sun, all[i].at, all[i].height, all[i].radius);
            ink_sun_add (sun, all[i].at, 2 * crown.whole.middle.z - 0.7f * crown.whole.radius - all[i].height,
                         all[i].radius);
          }
    }
  if (sun)
    ink_sun_shine (sun);

  const InkVec light = sun ? ink_frame_pen (frame).light : fit_light (crowns);

  for (guint i = 0; i < crowns->len; i++)
    shade_crown (&g_array_index (crowns, Crown, i), frame, sun, light);
}
