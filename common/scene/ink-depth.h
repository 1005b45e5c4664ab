/* Turns any depth pass into nearness: w = 1 / z, which is linear across the picture on every plane. */
#pragma once

#include "scene/ink-source.h"

#define INK_MOST_SOFTNESS 4

typedef struct
{
  InkPlane        *nearness;     /* 0 where there is no surface. Its unit is arbitrary. */
  InkPlane        *doubt;        /* How far a difference of nearness may be wrong there, from the file's precision. */
  float            clip;         /* See ink_depth_clip(). */
  float            radial_focal; /* The focal length by which radial distances were made planar, or 0. */
  int              softness;  /* Over how many pixels on either side a jump is spread: 0 in a renderer's own depth. */
  float            focal;     /* In pixels: the user's, or one under which the surfaces' slopes look plausible. */
  gboolean         coarse;    /* Whether it has only the levels of eight bits. */
  gboolean         resampled; /* Whether it was found to have been scaled or rotated. */
  InkDepthEncoding encoding;  /* What was given or found; never automatic. */
  InkNear          near;
} InkDepth;

/* Fails if the pass called @name is a picture in color, which no depth map is. */
gboolean ink_depth_check (const InkPlane *plane, const char *name, GError **error);

/* Whether no pixel holds a distance; and whether all pixels are the same. */
gboolean ink_depth_is_void (const InkPlane *plane);
gboolean ink_depth_is_even (const InkPlane *plane);

/* Decodes @plane, from the pass called @name. @color may be NULL; its transparency helps to tell near from far. */
gboolean ink_depth_decode (InkDepth *depth, const InkPlane *plane, const char *name, InkTag tag, const InkPlane *color,
                           const InkJob *job, GError **error);

void ink_depth_clear (InkDepth *depth);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkDepth, ink_depth_clear)

/* The nearness at which the file's range ends and background begins at a pixel, or 0 if it has no such end. */
static inline float
ink_depth_clip (const InkDepth *depth, gsize pixel)
{
  if (depth->radial_focal == 0)
    return depth->clip;

  const int width = depth->nearness->width, x = pixel % width, y = pixel / width;

  return depth->clip *
         sqrtf (1 + (ink_square (x + 0.5f - width / 2.0f) + ink_square (y + 0.5f - depth->nearness->height / 2.0f)) /
                        ink_square (depth->radial_focal));
}

/* Whether the encoding's numbers are linear in nearness, and not in distance. */
static inline gboolean
ink_depth_is_inverse (InkDepthEncoding encoding)
{
  return encoding >= INK_DEPTH_Z_BUFFER && encoding <= INK_DEPTH_FALSE_COLOR;
}

/* Whether a value is one with which renderers mark an empty pixel. 65504 is the largest half float. */
static inline gboolean
ink_depth_is_mark (float value)
{
  return (! (fabsf (value) < 1e8f)) | (value == 65504);
}
