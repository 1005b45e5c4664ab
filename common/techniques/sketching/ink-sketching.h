/* Loose strokes along the line graph, each in the color of the object that it outlines. */
#pragma once

#include "techniques/fill/ink-fill.h"
#include "techniques/sketching/ink-particles.h"

typedef struct
{
  InkParticleParams particles;
  double            details, searching;
  InkFillParams     fill; /* That lies under them. */
} InkSketchingParams;

extern const InkTechnique ink_technique_sketching;
