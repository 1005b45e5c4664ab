/* How much of the paper the ink is to cover, from the render or from a light of the user's. */
#pragma once

#include "features/ink-relief.h"
#include "techniques/ink-technique.h"

typedef struct
{
  int      from; /* InkToneSource */
  double   light_height, black, white, gamma;
  gboolean automatic, negative;
} InkShadeParams;

typedef enum
{
  INK_TONE_RENDER,
  INK_TONE_LIGHT,
} InkToneSource;

extern const InkParam ink_shade_params[];

/* How light each of the relief's cells is to be drawn, 0..1. Without a color pass, it is always by the user's light. */
InkPlane *ink_shade_tone (const InkFrame *frame, const InkRelief *relief, const InkShadeParams *params);

/* The ink's coverage for that tone, 0..1, with the mask applied; 0 on the background. */
InkPlane *ink_shade_coverage (const InkFrame *frame, const InkRelief *relief, const InkShadeParams *params,
                              const InkPlane *tone);
