/* A sun, the sky, and a little light from the camera, so that forms still turn in the shade. */
#pragma once

#include "sources/mesh/ink-contact.h"

typedef struct
{
  const InkSet *set;
  InkVec3       sun;     /* Toward it. */
  InkZBuffer   *shadows; /* From there, or NULL. */
  InkContact    contact;
  float         indoors; /* 0 to 1: the more of the view lies in shadow, the more light passes the walls. */
  float         gain;    /* 1, or more for a model that is too dark to read. */
} InkLighting;

/* Without a @zoom, which is the view's, it has no shadows. */
InkLighting ink_lighting_of (const InkSet *set, InkVec3 sun, double zoom, const InkJob *job);
void        ink_lighting_clear (InkLighting *lighting);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkLighting, ink_lighting_clear)

/* The linear color of what is seen at @at, through any glass before it. */
InkRgb ink_lighting_shade (const InkLighting *lighting, const InkSight *sight, const InkPaint *paint, InkVec at);
