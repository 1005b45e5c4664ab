/* Shades with lines that follow the form, or with dots. */
#pragma once

#include "techniques/hatching/ink-hatching-layout.h"
#include "techniques/hatching/ink-shade.h"

typedef struct
{
  InkHatchingParams lines;
  InkShadeParams    tone;
  int               dots, colored; /* Choices of two. */
  double            backdrop;
} InkShadingParams;

extern const InkTechnique ink_technique_hatching;
