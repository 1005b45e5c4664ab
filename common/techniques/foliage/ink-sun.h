/* A shadow buffer for the user's light. Only the front of things is known, so a crown's back is taken to mirror it. */
#pragma once

#include "techniques/foliage/ink-crowns.h"

typedef struct _InkSun InkSun;

InkSun *ink_sun_new (const InkFrame *frame, const InkCrowns *crowns);
void    ink_sun_free (InkSun *sun);

/* Adds a ball that casts a shadow. All are added before ink_sun_shine(). Places are as in ink_crowns_height(). */
void ink_sun_add (InkSun *sun, InkVec at, float height, float radius);
void ink_sun_shine (InkSun *sun);

/* How far a point lies behind the first thing that the light meets, in pixels as they are there; or 0. */
float ink_sun_depth (const InkSun *sun, InkVec at, float height);
