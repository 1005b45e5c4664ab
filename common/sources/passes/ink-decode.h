/* Turns passes, in whatever convention they are, into a scene. */
#pragma once

#include "scene/ink-scene.h"
#include "sources/ink-source.h"

/* How to read the passes, where the user knows better. */
typedef struct
{
  int      depth_near;     /* InkNear */
  int      depth_encoding; /* InkDepthEncoding */
  InkLens  lens;
  double   mask_neutral;
  gboolean keep_specks; /* They may be leaves, and not a dither. See ink-dither.h. */
} InkSceneParams;

extern const InkParam ink_scene_params[];

/* Fails if the source has neither depth nor normals, or if a pass is unusable. */
InkScene *ink_scene_decode (const InkSource *source, const InkSceneParams *params, const InkJob *job, GError **error);

/* The same, with less memory: the source's planes are let go of as soon as they are decoded. */
InkScene *ink_scene_decode_last (InkSource *source, const InkSceneParams *params, const InkJob *job, GError **error);
