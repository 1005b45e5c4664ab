#include "techniques/foliage/ink-scatter.h"

#include "base/ink-random.h"
#include "base/ink-survey.h"
#include "features/ink-follow.h"

#define ROUNDS 7

/* Smaller ones would be a blur, and countless. In pixels, and as a share of the picture's side. */
#define LEAST_RADIUS 1.2f
#define LEAST_SHARE 0.001f

/* In units: a plant that is smaller across gets smaller ones, down to this share. */
#define SMALL_PLANT 130
#define LEAST_OF_SIZE 0.45f

typedef struct
{
  const InkFrame         *frame;
  const InkFoliageParams *params;
  const InkCrowns        *crowns;
  float                   size, least;
  GArray                 *primitives;
  InkBuckets             *buckets;
} Work;

#define TAPS 16

/* Gives each primitive the mean color of the leaves around it. */
static void
take_colors (const Work *work)
{
  const InkScene *scene = work->frame->scene;
  InkVec          taps[TAPS];

  for (int k = 0; k < TAPS; k++)
    taps[k] = ink_vec_turn ((InkVec) { 1.5f * sqrtf ((k + 1.0f) / TAPS), 0 }, 2.4f * k);
  INK_PARALLEL_FOR (work->frame->job, i, work->primitives->len)
    {
      InkPrimitive *each = &g_array_index (work->primitives, InkPrimitive, i);

      each->color = ink_scene_color (scene, (int) each->at.x, (int) each->at.y);
      for (int k = 0, count = 1; k < TAPS; k++)
        {
          const InkVec near = ink_vec_step (each->at, taps[k], each->radius / ink_primitive_radius (each->kind));

          if (*ink_plane_under (work->crowns->leafy, near) > 0)
            each->color =
                ink_rgb_mix (each->color, ink_scene_color (scene, (int) near.x, (int) near.y), 1.0f / ++count);
        }
    }
}

static float
size_at (const Work *work, float plant, float nearness)
{
  const float most = work->frame->scene->shot ? G_MAXFLOAT : work->params->size * plant / SMALL_PLANT;

  return ink_max (ink_min (most, work->size * ink_primitive_scale (ink_max (work->crowns->nearest / nearness, 0.8f),
                                                                   work->params->abstraction)),
                  ink_max (work->least, LEAST_OF_SIZE * work->size));
}

/* Adds one unless another is too near in space, and returns it. @room scales how near that is. */
static InkPrimitive *
offer (const Work *work, InkVec at, float nearness, InkVec lean, guint32 id, float room)
{
  const InkShot         *shot  = work->frame->scene->shot;
  const float           *plant = ink_plane_under (work->crowns->kinds, ink_vec_scale (at, 1 / work->crowns->cell));
  const InkPrimitiveKind kind =
      work->params->primitive == INK_PRIMITIVE_AUTO ? (int) plant[0] : work->params->primitive;
  const float size = size_at (work, plant[1], nearness), spacing = room * size * ink_primitive_spacing (kind);
  const float height = ink_crowns_height (work->crowns, nearness);

  /* Depth counts less than it should, unless the choice must be the same from every side. */
  const float depth = shot && ! shot->tracked ? 1 : 0.3f;

  for (InkNearby nearby = ink_nearby_start (work->buckets, at, spacing); ink_nearby_next (&nearby);)
    {
      const InkVec apart = ink_vec_sub (at, ink_nearby_at (&nearby));

      if (ink_vec_dot (apart, apart) +
              ink_square (depth * (height - g_array_index (work->primitives, InkPrimitive, nearby.item).height)) <
          spacing * spacing)
        return NULL;
    }
  ink_buckets_add (work->buckets, at);
  g_array_append_val (
      work->primitives,
      ((InkPrimitive) { at, height, size * ink_primitive_radius (kind), ink_max (work->crowns->nearest / nearness, 1),
                        id, lean, .nearness = nearness,
                        .fade = shot && shot->before[INK_FOR_PRIMITIVES] ? INK_FADE_STEP : 1, .kind = kind }));
  return &g_array_index (work->primitives, InkPrimitive, work->primitives->len - 1);
}

static void
offer_real_leaves (const Work *work)
{
  const InkScene *scene = work->frame->scene;

  for (int round = 0; round < ROUNDS; round++)
    for (guint i = 0; i < scene->leaves->len; i++)
      {
        const InkLeaf *leaf = &g_array_index (scene->leaves, InkLeaf, i);
        const guint32  id   = ink_hash (work->frame->seed, leaf->number);

        /* Those in plain sight come first. */
        if ((leaf->depth < 1.002f || scene->shot ? id % 3 : 3 + id % 4) == (guint) round &&
            *ink_plane_under (work->crowns->leafy, leaf->at) > 0)
          offer (work, leaf->at, *ink_plane_under (scene->depth.nearness, leaf->at) / leaf->depth, leaf->lean, id, 1);
      }
}

static void
offer_pixels (const Work *work, float cell)
{
  const InkScene  *scene   = work->frame->scene;
  const InkCamera *camera  = ink_features_camera (work->frame->features, work->frame->job);
  const InkPlane  *normals = scene->normals;

  for (int round = 0; round < ROUNDS; round++)
    for (int row = 0; row * cell < scene->height; row++)
      for (int column = 0; column * cell < scene->width; column++)
        {
          const guint32 id = ink_hash_cell (work->frame->seed + round, column, row);
          const InkVec  at = { ink_min ((column + ink_random (id, 0)) * cell, scene->width - 0.5f),
                               ink_min ((row + ink_random (id, 1)) * cell, scene->height - 0.5f) };

          if (*ink_plane_under (work->crowns->leafy, at) > 0)
            {
              const InkVec3 normal = ink_camera_view_normal (camera, normals, (int) at.x, (int) at.y);

              offer (work, at, *ink_plane_under (scene->depth.nearness, at), (InkVec) { normal.x, -normal.y }, id, 1);
            }
        }
}

/* An anchor's key holds the primitive's nearness and lean, its phase the shade, and its heading the way. */
static void
offer_survivors (const Work *work, const GArray *before)
{
  for (const InkAnchor *old = (InkAnchor *) before->data; old < (InkAnchor *) before->data + before->len; old++)
    {
      InkAnchor      anchor = *old;
      const gboolean stays  = ink_follow_loosely (work->frame->scene, &anchor, &anchor.key[0]) &&
                             *ink_plane_under (work->crowns->room, anchor.at) > -0.5f * work->size;
      const InkVec  lean = { old->key[1], old->key[2] };
      InkPrimitive *kept = stays ? offer (work, anchor.at, anchor.key[0], lean, old->id, 0.4f) : NULL;
      InkPrimitive *shown =
          kept || old->fade <= INK_FADE_STEP ? kept : offer (work, anchor.at, anchor.key[0], lean, old->id, 0);

      if (shown)
        {
          shown->fade = ink_min (old->fade + (kept ? INK_FADE_STEP : -INK_FADE_STEP), 1);
          shown->old  = old;
        }
    }
}

typedef struct
{
  guint32 id;
  InkVec  sum;
  float   nearness, weight;
} Cube;

/* One for each cube of the world that shows leaves, at the middle of what it shows. It grows with that. */
static void
offer_cubes (const Work *work)
{
  const InkScene        *scene = work->frame->scene;
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray)  cubes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray)     paces = ink_survey_new ();

  for (gsize i = 1; i < ink_plane_pixels (scene->position); i += 7)
    if (work->crowns->leafy->data[i] > 0)
      {
        const InkVec3 step =
            ink_vec3_sub (ink_vec3_at (scene->position->data + 3 * i), ink_vec3_at (scene->position->data + 3 * i - 3));

        ink_survey_add (paces, ink_clamp (ink_vec3_length (step), 1e-12f, 1e12f));
      }

  const float side =
      ink_shot_settle (scene->shot, "side of a cube", 0, 1.6f * work->size * ink_survey_quantile (paces, 0.25f, 1));

  for (int y = 0; y < scene->height; y++)
    for (int x = 0; x < scene->width; x++)
      if (*ink_plane_at (work->crowns->leafy, x, y) > 0)
        {
          guint32 id = work->frame->seed;

          for (int axis = 0; axis < 3; axis++)
            id = ink_hash (id, ink_floor (ink_clamp (ink_plane_at (scene->position, x, y)[axis] / side, -1e9f, 1e9f)));
          if (! g_hash_table_contains (known, GUINT_TO_POINTER (id)))
            {
              g_ptr_array_add (cubes, g_memdup2 (&(Cube) { id }, sizeof (Cube)));
              g_hash_table_insert (known, GUINT_TO_POINTER (id), cubes->pdata[cubes->len - 1]);
            }

          Cube *cube = g_hash_table_lookup (known, GUINT_TO_POINTER (id));

          *cube = (Cube) { id,
                           { cube->sum.x + x + 0.5f, cube->sum.y + y + 0.5f },
                           cube->nearness + *ink_plane_at (scene->depth.nearness, x, y),
                           cube->weight + 1 };
        }
  for (guint i = 0; i < cubes->len; i++)
    {
      const Cube *cube = cubes->pdata[i];
      const float fade = ink_smoothstep (
          0.03f, 0.3f, cube->weight / ink_square (work->size * cube->nearness / cube->weight / work->crowns->nearest));
      InkPrimitive *added =
          fade > 0.1f
              ? offer (work, ink_vec_scale (cube->sum, 1 / cube->weight), cube->nearness / cube->weight,
                       (InkVec) { 0.6f * ink_random_signed (cube->id, 0), 0.6f * ink_random_signed (cube->id, 1) },
                       cube->id, 0)
              : NULL;

      if (added)
        added->fade = fade;
    }
}

/* Behind those that lie well within a crown go larger ones, so that no chink of sky is left to look like dirt. */
static void
add_backing (const Work *work)
{
  g_autoptr (InkBuckets) taken =
      ink_buckets_new (work->frame->scene->width, work->frame->scene->height, 2 * work->size + 2);

  for (guint i = 0, count = work->primitives->len; i < count; i++)
    {
      InkPrimitive back = g_array_index (work->primitives, InkPrimitive, i);
      const float  radius =
          ink_min (1.7f * back.radius, *ink_plane_under (work->crowns->room, back.at) - 0.1f * back.radius);

      if (radius < 0.6f * back.radius || ink_buckets_nearest (taken, back.at, 0.6f * radius) >= 0)
        continue;
      for (InkNearby nearby = ink_nearby_start (work->buckets, back.at, 2 * radius); ink_nearby_next (&nearby);)
        {
          const float height = g_array_index (work->primitives, InkPrimitive, nearby.item).height;

          if (ink_vec_distance (back.at, ink_nearby_at (&nearby)) < 2 * radius &&
              height > g_array_index (work->primitives, InkPrimitive, i).height - 14 * back.radius)
            back.height = ink_min (back.height, height - 0.5f * radius);
        }
      back.radius  = radius;
      back.backing = TRUE;
      back.id      = ink_hash (back.id, 1);
      ink_buckets_add (taken, back.at);
      g_array_append_val (work->primitives, back);
    }
}

GArray *
ink_scatter (const InkFrame *frame, const InkCrowns *crowns)
{
  const InkFoliageParams *params = frame->params;
  const InkScene         *scene  = frame->scene;
  const float             least  = ink_max (LEAST_RADIUS, LEAST_SHARE * MAX (scene->width, scene->height));

  /* A lone shrub in the distance must not become three blobs. */
  const float            size    = ink_max (params->size * ink_min (frame->unit, sqrtf (crowns->area) / 260), least);
  g_autoptr (InkBuckets) buckets = ink_buckets_new (scene->width, scene->height, 1.5f * size);
  const Work work = { frame, params, crowns, size, least, g_array_new (FALSE, FALSE, sizeof (InkPrimitive)), buckets };

  const GArray *before = scene->shot ? scene->shot->before[INK_FOR_PRIMITIVES] : NULL;

  if (before)
    offer_survivors (&work, before);
  if (scene->leaves)
    offer_real_leaves (&work);
  else if (scene->shot && scene->position && ! scene->shot->tracked)
    offer_cubes (&work);
  if ((before && crowns->area > 0) || work.primitives->len < (scene->shot ? 0.2f : 0.7f) * crowns->area /
                                                                 ink_square (size * ink_max (params->abstraction, 1)))
    offer_pixels (&work, ink_max (0.8f * size * ink_max (params->abstraction, 1), 2));
  /* In a shot, nothing may depend on the order in which they came. */
  if (scene->shot)
    {
      g_array_sort (work.primitives, ink_primitive_compare_ids);
      ink_buckets_truncate (buckets, 0);
      for (guint i = 0; i < work.primitives->len; i++)
        ink_buckets_add (buckets, g_array_index (work.primitives, InkPrimitive, i).at);
    }
  take_colors (&work);
  add_backing (&work);
  return work.primitives;
}

static void
remember (GArray *primitives, const InkScene *scene)
{
  GArray *anchors = g_array_new (FALSE, FALSE, sizeof (InkAnchor));

  g_autoptr (GHashTable) fronts = g_hash_table_new (NULL, NULL);
  InkPrimitive          *all    = (InkPrimitive *) primitives->data;

  for (int survivors = 1; survivors >= 0; survivors--)
    for (InkPrimitive *each = all; each < all + primitives->len; each++)
      if ((each->old != NULL) == survivors && ! each->backing)
        {
          each->shade = each->old ? ink_mix (each->old->phase, each->shade, 0.08f) : each->shade;
          each->way   = each->old ? each->old->heading : each->way;
          g_hash_table_insert (fronts, GUINT_TO_POINTER (ink_hash (each->id, 1)), each);
          g_array_append_val (anchors, ((InkAnchor) { each->at, each->id, each->fade,
                                                      .key   = { each->nearness, each->lean.x, each->lean.y },
                                                      .phase = each->shade, .heading = each->way }));
        }
  for (InkPrimitive *each = all; each < all + primitives->len; each++)
    if (each->backing)
      each->shade = ((InkPrimitive *) g_hash_table_lookup (fronts, GUINT_TO_POINTER (each->id)))->shade;
  ink_shot_keep (scene->shot, INK_FOR_PRIMITIVES, anchors);
}

void
ink_scatter_fit (GArray *primitives, const InkFrame *frame, const InkCrowns *crowns)
{
  if (frame->scene->shot && frame->scene->shot->tracked)
    remember (primitives, frame->scene);
  for (InkPrimitive *each = (InkPrimitive *) primitives->data;
       each < (InkPrimitive *) primitives->data + primitives->len; each++)
    if (! each->backing)
      each->radius = each->fade *
                     ink_min (each->radius * ink_mix (1.25f, 0.78f, each->shade),
                              ink_max (*ink_plane_under (crowns->room, each->at), 0) + 0.58f * each->radius) *
                     ink_random_range (each->id, 2, 0.8f, 1.2f);
}
