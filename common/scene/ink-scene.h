/* Every source becomes a scene: planes of one size, in one convention. All that follows is in the scene's pixels. */
#pragma once

#include "scene/ink-camera.h"
#include "scene/ink-depth.h"
#include "scene/ink-leaves.h"

/* How to read the passes, where the user knows better. */
typedef struct
{
  int     depth_near;     /* InkNear */
  int     depth_encoding; /* InkDepthEncoding */
  InkLens lens;
  double  mask_neutral;
} InkSceneParams;

extern const InkParam ink_scene_params[];

typedef struct
{
  /* A depth pass that is coarser than the picture sets the size: its edges are found where they are sharp. */
  int     width, height;
  float   zoom;  /* The picture's pixels for each of the scene's. */
  InkRect known; /* The part that the depth pass covers. */

  InkDepth  depth;                           /* Without a depth pass, flat wherever the other passes show a surface. */
  gboolean  has_depth, has_normals, has_ids; /* Whether a pass gave them. */
  InkPlane *color;                           /* sRGB and straight alpha, or NULL. */
  InkPlane *mask;                            /* How much to draw, where 1 is the usual; or NULL. */
  InkPlane *ids;                             /* A whole number for each object, or NULL. */

  InkPlane *uv;        /* As the pass has them, in three channels; or NULL. */
  InkPlane *albedo;    /* sRGB and straight alpha, or NULL. */
  InkPlane *occlusion; /* As the pass has it, or NULL. */
  GArray   *exact;     /* As in InkSource. */
  GArray   *leaves;    /* The same. */
  float     typical;   /* The nearness of the usual outline. */

  /* In a frame of a shot; else all NULL. */
  InkShot    *shot;
  InkPlane   *position, *motion; /* As the passes have them, in three channels; or NULL. */
  GHashTable *homes;             /* See ink-homes.h. */

  /* Private: worked out on first use. The regions are those of ink_regions_or_ids(). */
  InkPlane         *normal_pass, *normals, *regions;
  InkLens           lens;
  InkNormalEncoding normal_encoding;
  InkCamera         camera;
} InkScene;

/* Fails if the source has neither depth nor normals, or if a pass is unusable. A scene serves one thread at a time. */
InkScene *ink_scene_new (const InkSource *source, const InkSceneParams *params, const InkJob *job, GError **error);
void      ink_scene_free (InkScene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkScene, ink_scene_free)

/* A copy in which there is background wherever @gone is above 0. */
InkScene *ink_scene_without (InkScene *scene, const InkPlane *gone, const InkJob *job);

/* Unit normals from the pass, or else from depth; zero where unknown. Good for the angles between them. */
const InkPlane *ink_scene_normals (InkScene *scene, const InkJob *job);

/* The camera, fitted where there is a normal pass. */
const InkCamera *ink_scene_camera (InkScene *scene, const InkJob *job);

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

static inline float
ink_scene_mask (const InkScene *scene, InkVec at)
{
  return scene->mask ? *ink_plane_under (scene->mask, at) : 1;
}
