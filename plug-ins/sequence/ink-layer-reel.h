/* A reel whose frames are the layers of an image, and which GIMP's exporters turn into a GIF or XCF file. */
#pragma once

#include "output/ink-reel.h"

#include <libgimp/gimp.h>

typedef struct
{
  InkReel    reel;
  GimpImage *image; /* Once it has a frame. Its undo is disabled. */
} InkLayerReel;

InkLayerReel ink_layer_reel (void);
