/* A volume, and what its histogram tells of its tissues. */
#pragma once

#include "sources/volume/ink-volume.h"

#define INK_BINS 256

/* Values from @low to @high count as 0 to 1, and the surface lies halfway. */
typedef struct
{
  double low, high;
} InkWindow;

typedef struct
{
  InkVolume *volume;
  InkWindow  range; /* Of all values but for outliers. */
  float      histogram[INK_BINS];
  InkWindow  outer, dense; /* Such as skin and bone. They are the same if the scan has one tissue. */
  gboolean   is_labeled;   /* It is a label map of several structures. */
  gboolean
      in_series; /* It is one of several that must be seen alike, so the view frames its box and not its content. */
} InkScan;

/* Takes over @volume. Fails, naming @name, if all its voxels are alike. */
InkScan *ink_scan_new (InkVolume *volume, const char *name, const InkJob *job, GError **error);
void     ink_scan_free (InkScan *scan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkScan, ink_scan_free)

/* Where @value lies in @window, and the reverse. */
static inline double
ink_window_share (InkWindow window, double value)
{
  return (value / 2 - window.low / 2) / (window.high / 2 - window.low / 2);
}

static inline double
ink_window_value (InkWindow window, double share)
{
  return window.low * (1 - share) + window.high * share;
}
