/* Undoes what sensors and resampling do to a depth pass, before its meaning is worked out. */
#pragma once

#include "sources/ink-source.h"
#include "sources/passes/ink-levels.h"

typedef struct
{
  InkPlane *values; /* One channel. */
  InkPlane *doubts; /* The share by which a mended value may be wrong; or NULL. */
  InkLevels levels;
  gboolean  measured; /* They are whole millimeters or the like, as from a depth camera. */
  gboolean  resampled;
} InkMendedDepth;

/* Takes over @values. @color may be NULL. */
InkMendedDepth ink_depth_mend (InkPlane *values, InkTag tag, const InkPlane *color);
void           ink_mended_depth_clear (InkMendedDepth *mended);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkMendedDepth, ink_mended_depth_clear)
