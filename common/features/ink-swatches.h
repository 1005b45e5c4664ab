/* The few flat colors that a colorist would fill a picture with. In a shot they are the same in every frame. */
#pragma once

#include "features/ink-palette.h"

#define INK_MOST_SWATCHES 28

typedef struct
{
  int    count;
  InkRgb colors[INK_MOST_SWATCHES];
  int    shown[INK_MOST_SWATCHES]; /* Each one's own index; or that of another, of which it is only a shade. */
} InkSwatches;

/* The first is the white of the paper. */
InkSwatches ink_swatches_find (const InkPalette *palette, InkShot *shot);

/* The index of the one that @color is shown as. */
int ink_swatches_nearest (const InkSwatches *swatches, InkRgb color);
