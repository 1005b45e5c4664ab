/* Depth as nearness: w = 1 / z, which is linear across the picture on every plane. */
#pragma once

#include "base/ink-plane.h"

/* In the order of ink_depth_encoding_choices. */
typedef enum
{
  INK_DEPTH_AUTO,
  INK_DEPTH_PLANAR,      /* Distance along the view axis, in the scene's units. */
  INK_DEPTH_RADIAL,      /* Distance from the eye, in the scene's units. */
  INK_DEPTH_NORMALIZED,  /* Planar, with an unknown range mapped to 0..1. */
  INK_DEPTH_SRGB,        /* Normalized, then passed through the sRGB curve. */
  INK_DEPTH_MIST,        /* Radial, normalized and squared. */
  INK_DEPTH_Z_BUFFER,    /* About 1 - near / z. */
  INK_DEPTH_INVERSE,     /* 1 / z, with an unknown scale and offset. */
  INK_DEPTH_FALSE_COLOR, /* Inverse, through a color map. */
  INK_DEPTH_POSITION,    /* Each pixel's place in the world. */
  INK_DEPTH_NONE,        /* Only as a setting: draw from the color alone. */
} InkDepthEncoding;

/* Which end of a depth pass is near, in the order of ink_near_choices. */
typedef enum
{
  INK_NEAR_AUTO,
  INK_NEAR_WHITE,
  INK_NEAR_BLACK,
} InkNear;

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

static inline void
ink_depth_clear (InkDepth *depth)
{
  g_clear_pointer (&depth->nearness, ink_plane_unref);
  g_clear_pointer (&depth->doubt, ink_plane_unref);
}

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

/* Whether it is soft from the start, as depth that was worked out from a photograph is. */
static inline gboolean
ink_depth_is_estimated (const InkDepth *depth)
{
  return depth->softness && ! depth->resampled;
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
