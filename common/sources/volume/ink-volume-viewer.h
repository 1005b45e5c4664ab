/* Views of a scan. It keeps its surfaces for as long as the settings that shape them stay. */
#pragma once

#include "sources/ink-viewer.h"
#include "sources/volume/ink-volume-params.h"

extern const InkChoice ink_unit_choices[];

/* Its source's model is an InkScan. */
extern const InkViewer ink_volume_viewer;

/* How many windows there are, each of which gives a surface. */
static inline int
ink_volume_coats (const InkVolumeParams *params)
{
  return params->tissue == INK_TISSUE_BOTH ? 2 : 1;
}

/* The window that is in effect. */
InkWindow ink_volume_window (const InkVolumeParams *params, const InkScan *scan, int coat);
