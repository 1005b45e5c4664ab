/* Tells a picture's subject from its setting, which an artist treats more loosely. */
#pragma once

#include "features/ink-edges.h"

/* The most that the channels of a color differ by that counts as gray behind a subject. */
#define INK_GRAYISH 0.13f

typedef enum
{
  INK_ZONE_BLANK = 1, /* Background that is transparent, or a flat white, gray or black. */
  INK_ZONE_BACKDROP,  /* Sky, ground and walls: wide, flat, and reaching the frame. */
  INK_ZONE_SUBJECT,
} InkZone;

/* An InkZone for each of the scene's pixels. Free it with g_free(). */
guint8 *ink_zones_find (const InkScene *scene, const InkEdges *edges, const InkJob *job);

static inline InkZone
ink_zone_at (const guint8 *zones, const InkScene *scene, InkVec at)
{
  return zones[(gsize) at.y * scene->width + (int) at.x];
}

/* Whether ground runs far out to meet the background, which is then a sky. */
gboolean ink_zones_have_horizon (const guint8 *zones, const InkScene *scene);

/* How far @at lies inside a frame with round corners and a wandering border, in units. @margin is its mean distance
 * from the picture's border, as a share of the shorter side. */
float ink_zones_frame_depth (const InkScene *scene, InkVec at, float margin, float unit, guint32 seed);

/* How much of the backdrop is left at @at as it fades toward that frame, 0..1. */
float ink_zones_presence (const InkScene *scene, InkVec at, float margin, guint32 seed);
