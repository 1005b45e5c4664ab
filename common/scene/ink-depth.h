/* Turns any depth pass into nearness: w = 1 / z, which is linear across the picture on every plane. */
#pragma once

#include "scene/ink-source.h"

#define INK_MOST_SOFTNESS 4

typedef struct
{
  InkPlane        *nearness; /* 0 where there is no surface. Its unit is arbitrary. */
  InkPlane        *doubt;    /* How far a difference of nearness may be wrong there, from the file's precision. */
  float            clip, clip_focal; /* See ink_depth_clip(). */
  int              softness; /* Over how many pixels on either side a jump is spread: 0 in a renderer's own depth. */
  float            focal;    /* A focal length in pixels under which the surfaces' slopes look plausible. */
  InkDepthEncoding encoding; /* What was given or found; never automatic. */
  InkNear          near;
} InkDepth;

/* Fails if the pass called @name is a picture in color, which no depth map is. */
gboolean ink_depth_check (const InkPlane *plane, const char *name, GError **error);

/* Decodes @plane, from the pass called @name. @color may be NULL; its transparency helps to tell near from far. */
gboolean ink_depth_decode (InkDepth *depth, const InkPlane *plane, const char *name, InkTag tag, const InkPlane *color,
                           const InkJob *job, GError **error);

void ink_depth_clear (InkDepth *depth);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkDepth, ink_depth_clear)

/* The nearness at which the file's range ends and background begins at a pixel, or 0 if it has no such end. */
static inline float
ink_depth_clip (const InkDepth *depth, gsize pixel)
{
  if (depth->clip_focal == 0)
    return depth->clip;

  const int width = depth->nearness->width, x = pixel % width, y = pixel / width;

  return depth->clip *
         sqrtf (1 + (ink_square (x + 0.5f - width / 2.0f) + ink_square (y + 0.5f - depth->nearness->height / 2.0f)) /
                        ink_square (depth->clip_focal));
}

/* A normal lens, in pixels, for when nothing tells the real one. */
static inline float
ink_usual_focal (int width, int height)
{
  return 1.25f * MAX (width, height);
}
