/* Makes a picture of the light that a renderer has measured, as a viewer with automatic exposure would. */
#pragma once

#include "base/ink-plane.h"
#include "scene/ink-shot.h"

typedef struct
{
  const InkPlane *depth;  /* Of the same view, to tell surfaces from the sky; or NULL. */
  InkShot        *shot;   /* Whose frames all get one exposure; or NULL. */
  gboolean        as_set; /* The user has seen to the brightness, and only what is above white is brought in. */
} InkMetering;

/* Turns @light, which is linear sRGB and alpha, into sRGB within 0..1 and straight alpha. */
void ink_exposure_develop (InkPlane *light, InkMetering metering, const InkJob *job);

/* Whether so much of @light is above white that it cannot have been a finished picture. */
gboolean ink_exposure_is_beyond_white (const InkPlane *light);
