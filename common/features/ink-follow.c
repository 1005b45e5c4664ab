#include "features/ink-follow.h"

#define STARTS 17

static const InkPlane *
keys_of (const InkScene *scene)
{
  return scene->uv ? scene->uv : scene->position;
}

static InkVec3
key_at (const InkScene *scene, InkVec at)
{
  const InkCell cell = ink_plane_cell (keys_of (scene), at);

  return (InkVec3) { ink_cell_value (&cell, 0), ink_cell_value (&cell, 1), scene->uv ? 0 : ink_cell_value (&cell, 2) };
}

void
ink_follow_note (const InkScene *scene, InkAnchor *anchor)
{
  const InkVec3 key = keys_of (scene) ? key_at (scene, anchor->at) : (InkVec3) { 0 };

  anchor->object = ink_scene_object (scene, anchor->at);
  memcpy (anchor->key, (float[]) { key.x, key.y, key.z }, sizeof anchor->key);
}

static gboolean
shows (const InkScene *scene, const InkAnchor *anchor, InkVec at)
{
  return at.x >= 0 && at.y >= 0 && at.x < scene->width && at.y < scene->height &&
         ink_scene_object (scene, at) == anchor->object;
}

/* The old place first, and then ever wider around it. */
static InkVec
start_of (const InkScene *scene, InkVec at, int k)
{
  return ink_vec_step (at, ink_vec_turn ((InkVec) { 1, 0 }, 2.4f * k), k * MIN (scene->width, scene->height) / 250.0f);
}

/* A pixel's vector leads to where it was in the last frame, with y up. Returns by how much that misses @old. */
static float
come_from (const InkScene *scene, InkVec old, InkVec *at)
{
  float miss = 0;

  for (int round = 0; round < 6; round++)
    {
      const float *motion = ink_plane_under (scene->motion, *at);
      const InkVec next   = { ink_clamp (old.x - motion[0], -1, scene->width),
                              ink_clamp (old.y + motion[1], -1, scene->height) };

      miss = ink_vec_distance (*at, next);
      *at  = next;
    }
  return miss;
}

static InkVec3
difference_of (const InkScene *scene, InkVec3 a, InkVec3 b)
{
  const InkVec3 plain = ink_vec3_sub (a, b);

  return scene->uv ? (InkVec3) { plain.x - round (plain.x), plain.y - round (plain.y) } : plain;
}

/* By Newton's method. */
static gboolean
find_key (const InkScene *scene, const InkAnchor *anchor, InkVec *at)
{
  const float stride = MIN (scene->width, scene->height) / 30.0f;

  for (int round = 0; round < 8 && shows (scene, anchor, *at); round++)
    {
      const InkVec3 miss   = difference_of (scene, ink_vec3_at (anchor->key), key_at (scene, *at));
      const InkVec3 across = difference_of (scene, key_at (scene, (InkVec) { at->x + 1, at->y }),
                                            key_at (scene, (InkVec) { at->x - 1, at->y }));
      const InkVec3 down   = difference_of (scene, key_at (scene, (InkVec) { at->x, at->y + 1 }),
                                            key_at (scene, (InkVec) { at->x, at->y - 1 }));
      const double aa = ink_vec3_dot (across, across), ad = ink_vec3_dot (across, down), dd = ink_vec3_dot (down, down),
                   determinant = aa * dd - ad * ad;
      const InkVec step = { 2 * (dd * ink_vec3_dot (across, miss) - ad * ink_vec3_dot (down, miss)) / determinant,
                            2 * (aa * ink_vec3_dot (down, miss) - ad * ink_vec3_dot (across, miss)) / determinant };

      if (! (determinant > 1e-4 * aa * dd) || ! isfinite (step.x + step.y))
        return FALSE;
      if (ink_vec_length (step) < 0.06f)
        return ink_vec3_dot (miss, miss) < aa + dd;
      *at = ink_vec_step (*at, step, ink_min (stride / ink_vec_length (step), 1));
    }
  return FALSE;
}

static gboolean
follow_motion (const InkScene *scene, InkAnchor *anchor)
{
  for (int k = 0; k < STARTS; k++)
    {
      InkVec at = start_of (scene, anchor->at, k);

      if (! shows (scene, anchor, at) || come_from (scene, anchor->at, &at) > 0.7f || ! shows (scene, anchor, at))
        continue;

      /* Keys do not drift, as a sum of vectors does. */
      InkVec exact = at;

      anchor->at = keys_of (scene) && find_key (scene, anchor, &exact) && ink_vec_distance (exact, at) < 2 ? exact : at;
      return TRUE;
    }
  return FALSE;
}

gboolean
ink_follow (const InkScene *scene, InkAnchor *anchor)
{
  const gboolean has_key = keys_of (scene) && (anchor->key[0] != 0 || anchor->key[1] != 0 || anchor->key[2] != 0);

  if (scene->motion)
    return follow_motion (scene, anchor);
  for (int k = 0; has_key && k < STARTS; k++)
    {
      InkVec at = start_of (scene, anchor->at, k);

      if (find_key (scene, anchor, &at))
        {
          anchor->at = at;
          return TRUE;
        }
    }
  return ! has_key && shows (scene, anchor, anchor->at);
}

/* Of the leaves around, the one is taken that comes from there and lies most nearly at the old depth. */
gboolean
ink_follow_loosely (const InkScene *scene, InkAnchor *anchor, float *nearness)
{
  const InkVec old   = anchor->at;
  float        least = 0.06f, found = 0;

  for (int k = 0; k < 3 * STARTS; k++)
    {
      const InkVec start  = ink_vec_mix (old, start_of (scene, old, k), 0.25f);
      const float *motion = scene->motion ? ink_plane_under (scene->motion, start) : (const float[]) { 0, 0 };
      const InkVec at     = { ink_clamp (old.x - motion[0], -1, scene->width),
                              ink_clamp (old.y + motion[1], -1, scene->height) };
      const float  there  = *ink_plane_under (scene->depth.nearness, start);
      const float  cost =
          fabsf (there / *nearness - 1) + 0.5f * ink_vec_distance (start, at) / MIN (scene->width, scene->height);

      if (cost < least)
        {
          least      = cost;
          anchor->at = at;
          found      = there;
        }
    }
  *nearness = found > 0 ? ink_mix (*nearness, found, 0.3f) : *nearness;
  return found > 0;
}
