/* What is seen: planes of one size in one convention, and the objects that they show. It is plain data, and is not
 * changed once its source has made it. All that follows is in the scene's pixels. */
#pragma once

#include "scene/ink-camera.h"
#include "scene/ink-depth.h"
#include "scene/ink-exact.h"
#include "scene/ink-leaves.h"
#include "scene/ink-lens.h"
#include "scene/ink-notes.h"
#include "scene/ink-object-table.h"
#include "scene/ink-shot.h"

typedef struct
{
  /* A depth pass that is coarser than the picture sets the size: its edges are found where they are sharp. */
  int     width, height;
  float   zoom;  /* The picture's pixels for each of the scene's. */
  InkRect known; /* The part that the depth pass covers. */

  InkDepth depth;                           /* Without a depth pass, flat wherever the other passes show a surface. */
  float    typical;                         /* The nearness of the usual outline. */
  gboolean has_depth, has_normals, has_ids; /* Whether a pass gave them. */

  /* Unit vectors from the pass, or else from depth; zero where unknown. Good for the angles between them. */
  InkPlane *normals;

  /* As far as the source tells them. ink_features_camera() works out the rest. */
  InkLens           lens;
  InkNormalEncoding normal_encoding;

  /* Any of the rest may be NULL. */
  InkPlane *color, *albedo; /* sRGB and straight alpha. */
  InkPlane *mask;           /* How much to draw, where 1 is the usual. */
  InkPlane *ids;            /* A whole number for each object. */
  GArray   *objects;        /* Their table. */
  InkPlane *materials;      /* The same for each material, from a pass of their own. */
  GArray   *material_table;
  InkPlane *dither; /* Coarse: above 0 where the render showed a mesh finer than its pixels, which was closed up. */
  InkPlane *uv, *occlusion;         /* As the passes have them. */
  GArray   *exact, *leaves, *notes; /* A mesh's InkExactPoint, InkLeaf and InkNote. */

  const struct _InkVolumeView *volume; /* A scan's surfaces, those behind others too. Its viewer owns them. */

  /* For a frame of an animation. */
  InkShot    *shot;
  InkPlane   *position, *motion; /* As the passes have them, in three channels. */
  GHashTable *centers;           /* See ink-centers.h. */
} InkScene;

void ink_scene_free (InkScene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkScene, ink_scene_free)

/* A copy in which there is background wherever @gone is above 0. */
InkScene *ink_scene_without (const InkScene *scene, const InkPlane *gone, const InkJob *job);

/* Whether nothing is known of its shapes. */
static inline gboolean
ink_scene_is_flat (const InkScene *scene)
{
  return ! scene->has_depth && ! scene->has_normals;
}

/* The render's color over white. Without a color pass, a middle gray. */
static inline InkRgb
ink_scene_color (const InkScene *scene, int x, int y)
{
  if (! scene->color)
    return (InkRgb) { 0.6f, 0.6f, 0.6f };

  const float *pixel = ink_plane_clamped (scene->color, x, y);

  return ink_rgb_mix ((InkRgb) { 1, 1, 1 }, ink_rgb_at (pixel), pixel[3]);
}

/* What is seen at a place: its ID; or without those, 1 for any surface. The background is 0. */
static inline guint32
ink_scene_object (const InkScene *scene, InkVec at)
{
  return *ink_plane_under (scene->depth.nearness, at) == 0 ? 0
         : scene->ids                                      ? (guint32) *ink_plane_under (scene->ids, at)
                                                           : 1;
}

/* The object that an outline at @at belongs to, which is the nearest there; and how far @at lies from its middle. */
guint32 ink_scene_owner (const InkScene *scene, InkVec at, InkVec *beside);

#define INK_DITHER_CELL 4

static inline gboolean
ink_scene_is_dithered (const InkScene *scene, InkVec at)
{
  return scene->dither && *ink_plane_under (scene->dither, ink_vec_scale (at, 1.0f / INK_DITHER_CELL)) > 0;
}

static inline float
ink_scene_mask (const InkScene *scene, InkVec at)
{
  return scene->mask ? *ink_plane_under (scene->mask, at) : 1;
}
